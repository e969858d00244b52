# Table I of "Persona-Based Conversational AI: State of the Art and Challenges": ten runs, for a GPU.
#   barista sweep benchmarks/persona_table.yaml --data CONVAI2 --out persona-runs
#   barista report persona-runs
data: convai2
tasks: ConvAI2
models:
  - model: poly_encoder
    preset: paper
    settings: {persona: [false, true], codes: [5, 16, 64]}
  - model: ranking_pmn
    preset: paper
    settings: {persona: [false, true], sentences: [mean, tfidf]}

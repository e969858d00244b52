"""Rasa's side of the `rasa` row. Rasa's own Python runs this in the folder that holds nlu.json.

It trains once. Then it answers each JSON list of sentences with the CPU seconds that each took.
"""

import asyncio
import json
import os
import sys
import time
from pathlib import Path

MODEL = Path("diet.tar.gz")
# Rasa's default pipeline without the response selector, and few epochs: only speed counts.
CONFIG = {
    "recipe": "default.v1",
    "assistant_id": "benchmark",
    "language": "en",
    "pipeline": [
        {"name": "WhitespaceTokenizer"},
        {"name": "RegexFeaturizer"},
        {"name": "LexicalSyntacticFeaturizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
        {"name": "DIETClassifier", "epochs": 5, "constrain_similarities": True, "random_seed": 1},
        {"name": "EntitySynonymMapper"},
    ],
}


async def serve(answers):
    import tensorflow as tf

    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    import rasa
    from rasa.core.agent import Agent
    from rasa.model_training import train_nlu
    from rasa.utils.log_utils import configure_structlog

    configure_structlog()  # As Rasa's own command does; otherwise every sentence is logged.
    if not MODEL.exists():
        Path("config.yml").write_text(json.dumps(CONFIG))
        train_nlu("config.yml", "nlu.json", ".", fixed_model_name="diet")
    agent = Agent.load(MODEL)
    for _ in range(3):
        warm = await agent.parse_message("can I get a large latte please")
    assert warm["intent"]["name"], warm
    print(json.dumps(rasa.__version__), file=answers, flush=True)
    for line in sys.stdin:
        times = []
        for text in json.loads(line):
            started = time.process_time()
            await agent.parse_message(text)
            times.append(time.process_time() - started)
        print(json.dumps(times), file=answers, flush=True)


if __name__ == "__main__":
    os.environ |= {"RASA_TELEMETRY_ENABLED": "false", "CUDA_VISIBLE_DEVICES": ""}
    answers, sys.stdout = sys.stdout, sys.stderr
    asyncio.run(serve(answers))

"""Hearing and speaking: sound files, voice activity, transcription, local voices."""

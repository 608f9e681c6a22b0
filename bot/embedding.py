"""The optional sentence-embedding model: all-MiniLM-L6-v2 as int8 ONNX, run on this machine."""

import logging
import os
import threading
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.match.index.encoding import Embedder

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # Stored vectors fit these weights alone.
_WEIGHTS = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 128  # The length that the model was trained on.

_log = logging.getLogger(__name__)
_loading = threading.Lock()


class MiniLM:
    """Safe to share between threads."""

    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import. Else it reports to its maker.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(_cached(_TOKENIZER))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More threads spin, and starve the web server.
        self._session = onnxruntime.InferenceSession(
            _cached(_WEIGHTS), options, providers=["CPUExecutionProvider"]
        )

    def embed(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        # One at a time: the model quantises by batch, so neighbours would change a text's vector.
        return [self._embed_one(text) for text in texts]

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        whole = text.encode(errors="replace").decode()  # The tokenizer refuses a lone surrogate.
        tokens = np.array([self._tokenizer.encode(whole).ids], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        vector: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector


def load_embedder() -> Embedder | None:
    """The model, downloaded on first use. None, with one warning, where it cannot be had."""
    with _loading:
        return _load_once()


@cache
def _load_once() -> Embedder | None:
    try:
        return MiniLM()
    except ImportError:
        _log.warning("Ranking by words alone: install tftriage[semantic] to rank by meaning too.")
    except Exception as error:  # The hub, tokenizers and onnxruntime share no narrower base.
        cause = str(error).strip().partition("\n")[0]
        _log.warning("Ranking by words alone: %s could not be loaded (%s).", MODEL, cause)
    return None


def _cached(name: str) -> str:
    """The path of one of the model's files. The hub is asked only if it is not here yet."""
    import huggingface_hub as hub

    if isinstance(path := hub.try_to_load_from_cache(MODEL, name, revision=REVISION), str):
        return path
    # Offline, a download would long retry.
    hub.get_hf_file_metadata(hub.hf_hub_url(MODEL, name, revision=REVISION))
    return str(hub.hf_hub_download(MODEL, name, revision=REVISION))

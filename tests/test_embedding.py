import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bot.embedding import MODEL, REVISION, load_embedder

LOAD_TWICE = "from bot.embedding import *; print(load_embedder() is None, load_embedder() is None)"


def run(program, **environment):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.fixture(scope="module")
def model():
    """Tests download nothing, so these run where the model has been used before."""
    hub = pytest.importorskip("huggingface_hub")
    weights = hub.try_to_load_from_cache(MODEL, "onnx/model_quantized.onnx", revision=REVISION)
    if not isinstance(weights, str):
        pytest.skip("the model is not in the cache")
    return load_embedder()


def test_paraphrases_are_nearer_than_other_topics(model):
    texts = ["The plan crashes", "Planning ends in a panic", "Please add a DNS zone resource"]
    one, same, other = (vector / np.linalg.norm(vector) for vector in model.embed(texts))
    assert one @ same > one @ other + 0.2


def test_a_vector_depends_on_neither_its_batch_nor_other_threads(model):
    texts = ["short", "long " * 1000, "", "half a pair \ud83d"]
    with ThreadPoolExecutor(4) as pool:
        alone = [vectors[0] for vectors in pool.map(model.embed, ([text] for text in texts))]
    assert np.array_equal(alone, model.embed(texts))


def test_a_cached_model_needs_no_network(model, dead_url):
    done = run(LOAD_TWICE, HF_ENDPOINT=dead_url)
    assert (done.stdout, done.stderr) == ("False False\n", "")


def test_a_missing_extra_is_said_once():
    done = run(f"import sys; sys.modules['onnxruntime'] = None; {LOAD_TWICE}")
    assert done.stdout == "True True\n"
    assert done.stderr.count("install tftriage[semantic]") == 1


def test_a_failed_download_is_said_once(tmp_path, dead_url):
    pytest.importorskip("onnxruntime")
    empty = str(tmp_path)
    done = run(LOAD_TWICE, HF_ENDPOINT=dead_url, HF_HOME=empty, HF_HUB_CACHE=empty, no_proxy="*")
    assert done.stdout == "True True\n"
    assert done.stderr.count("could not be loaded") == 1


def test_telemetry_is_off_before_the_runtime_is_imported(tmp_path):
    spy = "import os; print(os.environ['ORT_DISABLE_TELEMETRY']); raise ImportError"
    (tmp_path / "onnxruntime.py").write_text(spy)
    program = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); {LOAD_TWICE}"
    assert run(program, ORT_DISABLE_TELEMETRY="0").stdout.split() == ["1", "True", "True"]

"""Real llama.cpp and real Ollama, serving a model that is just big enough to prove the wire.

Run it as a script to install both and build the model ahead of the tests. It needs micromamba.
"""

import hashlib
import json
import os
import shutil
import socket
import struct
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sidekeep-tests"
SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
NAME = "tiny"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class RealServer:
    api: str
    url: str
    model: str

    def connect(self, host):
        return host.call("provider.add", name="Real", api=self.api, url=self.url, model=self.model)["id"]


def program(package, name):
    """A program from conda-forge's CPU build of a package."""
    path = CACHE / package / "bin" / name
    with _lock(package):
        if not path.exists():
            if not shutil.which("micromamba"):
                raise RuntimeError(f"Install micromamba, which fetches {package} for these tests.")
            shutil.rmtree(CACHE / package, ignore_errors=True)
            create = ["micromamba", "create", "-qy", "-p", CACHE / package, "--override-channels", "-c", "conda-forge"]
            subprocess.run([*create, f"{package}=*=cpu*"], check=True)
    return path


def tiny_model():
    path = CACHE / "tiny.gguf"
    with _lock(NAME):
        if not path.exists():
            _convert(path.with_suffix(".partial"))
            path.with_suffix(".partial").rename(path)
    return path


@contextmanager
def llama_cpp(*options, context=4096):
    """It serves Anthropic's API at the same address. An answer ends after 48 tokens, unless `options` say otherwise."""
    port = free_port()
    command = [
        *(program("llama.cpp", "llama-server"), "-m", tiny_model(), "--alias", NAME),
        *("--host", "127.0.0.1", "--port", port, "-c", context, "-n", 48, "-t", 1, "-np", 1, "--temp", 0),
        *("--offline", "--no-webui", "--jinja", "--chat-template-file", Path(__file__).with_name("tools.jinja")),
        *options,
    ]
    with _running(command, f"http://127.0.0.1:{port}/health"):
        yield RealServer("openai", f"http://127.0.0.1:{port}/v1", NAME)


@contextmanager
def ollama():
    url, weights = f"http://127.0.0.1:{free_port()}", tiny_model().read_bytes()
    digest = f"sha256:{hashlib.sha256(weights).hexdigest()}"
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "OLLAMA_MODELS": f"{home}/models", "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
        with _running([program("ollama", "ollama"), "serve"], f"{url}/api/version", env):
            parameters = {"num_predict": 24, "num_thread": 1, "temperature": 0}
            model = {"model": NAME, "files": {"tiny.gguf": digest}, "parameters": parameters, "stream": False}
            _DIRECT.open(f"{url}/api/blobs/{digest}", weights).close()
            _DIRECT.open(f"{url}/api/create", json.dumps(model).encode()).close()
            yield RealServer("ollama", url, NAME)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _lock(name):
    CACHE.mkdir(parents=True, exist_ok=True)
    return FileLock(CACHE / f"{name}.lock")


@contextmanager
def _running(command, health, env=None):
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env={**os.environ, **(env or {})})
        try:
            deadline = time.monotonic() + 120
            while not _answers(health):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read()[-2000:]}")
                time.sleep(0.1)
            yield
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _answers(url):
    try:
        _DIRECT.open(url, timeout=5).close()
    except OSError:
        return False
    return True


def _convert(path):
    """From safetensors to 8-bit GGUF, without torch."""
    import gguf
    import numpy as np
    from huggingface_hub import snapshot_download

    files = ["config.json", "tokenizer.json", "tokenizer_config.json"]
    folder = Path(snapshot_download(SOURCE, allow_patterns=[*files, "model.safetensors"]))
    config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in files)
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads["q_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)

    vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(vocabulary)
    writer.add_token_types([gguf.TokenType.CONTROL if it in control else gguf.TokenType.NORMAL for it in vocabulary])
    writer.add_token_merges([it if isinstance(it, str) else " ".join(it) for it in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    raw = memoryview((folder / "model.safetensors").read_bytes())
    data = 8 + struct.unpack_from("<Q", raw)[0]
    tensors = json.loads(bytes(raw[8:data]))
    tensors.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    q8 = gguf.GGMLQuantizationType.Q8_0
    for key, tensor in tensors.items():
        start, end = tensor["data_offsets"]
        # A bfloat16 is the upper half of a float32.
        values = (np.frombuffer(raw[data + start : data + end], "<u2").astype("<u4") << 16).view("<f4")
        values = values.reshape(tensor["shape"])
        if count := heads.get(key.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where the source rotates the two halves of a head.
            values = values.reshape(count, 2, len(values) // count // 2, -1).swapaxes(1, 2).reshape(values.shape)
        name = names.get_name(key, try_suffixes=(".weight",))
        if values.ndim == 2:
            writer.add_tensor(name, gguf.quants.quantize(values, q8), raw_dtype=q8)
        else:
            writer.add_tensor(name, values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    print(program("llama.cpp", "llama-server"), program("ollama", "ollama"), tiny_model(), sep="\n")

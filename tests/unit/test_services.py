"""What the host's long-lived parts drop when the vault locks."""

from native_host.assistant.services import Services
from native_host.harness.wire import PASSPHRASE
from native_host.retrieval.recent import vectors_of


class CountingEmbedder:
    count = 0

    def documents(self, texts):
        self.count += len(texts)
        return [[1.0] for _ in texts]


def test_locking_forgets_the_vectors_of_recent_passages(tmp_path):
    vault, embedder = Services(tmp_path).vault, CountingEmbedder()
    vault.create(PASSPHRASE)
    for _ in range(2):
        vectors_of(["A passage read before locking."], embedder)
    vault.lock()
    vectors_of(["A passage read before locking."], embedder)
    assert embedder.count == 2

from tests.pipeline.conftest import repo, syncing

__all__ = ["repo", "syncing"]

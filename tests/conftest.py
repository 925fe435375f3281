import pytest
from hypothesis import settings

import metaphrase

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return metaphrase.load()

"""Property tests are seeded. `--hypothesis-profile=thorough` tries many fresh examples."""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=1000
)


def pytest_configure(config):
    settings.load_profile(config.getoption("--hypothesis-profile", None) or "seeded")

import pytest

from tests.cores import solver_on_cpu_time


@pytest.fixture(autouse=True)
def steady_solver():
    with solver_on_cpu_time():
        yield

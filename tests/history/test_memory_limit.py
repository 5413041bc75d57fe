import pytest

from citysim_app.engine import machine
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError


def test_a_city_beyond_the_memory_or_the_limit_is_refused_with_the_estimate(city, tmp_path, monkeypatch):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(machine, "CONTAINER_LIMITS", (limit,))
    limit.write_text("max\n")
    machine.check_memory(1000)
    limit.write_text("1000000000\n")
    with pytest.raises(CitySimError, match=r"needs about \d.\d GB.*has 1.0 GB. Up to \d+,000 residents"):
        City.create(tmp_path / "big.city", residents=500_000)
    with pytest.raises(CitySimError, match=r"would need about [\d,]+ GB.*1 to 1,000,000"):
        City.create(tmp_path / "big.city", residents=10**400)
    limit.write_text("1000\n")
    with pytest.raises(CitySimError, match="needs about"):
        City.open(city.path, read_only=True)
    assert not (tmp_path / "big.city").exists()

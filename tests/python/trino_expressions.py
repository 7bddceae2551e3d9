"""Calls of the macros that differ by engine, on awkward values, and what the rules expect."""

from datetime import date, datetime
from hashlib import md5, sha256
from types import SimpleNamespace

from jinja2 import Environment

from sites import CHECKOUT


def _time(text):
    return f"timestamp '{text}'"


_NEW_YORK = "'America/New_York'"
_PLACE = r"""replaced("'{}'", "'^([A-Z]+)-(\\d+)-(\\w+)$'", "'$\\2 \\1'")"""
CASES = {
    """surrogate_key(["'é'", 'null'])""": (
        int.from_bytes(md5("é\x1f".encode()).digest()[8:], "little") >> 1
    ),
    """sha256_hex("'é'")""": sha256("é".encode()).hexdigest(),
    """clean_name("'\u00a0 a\tb\t\u3000'")""": "a\tb\t",
    """url_decoded("'/a+b%20%C3%A9%zz%'")""": "/a+b é%zz%",
    """url_decoded("'/%41%ff'")""": "/%41%ff",
    """url_decoded("'/%41%EF%BF%BD'")""": "/A\ufffd",
    """file_extension("'/a.b/c'")""": "",
    """file_extension("'/a.CSS'")""": "css",
    """first_group('cast(null as varchar)', '(a)')""": None,
    """normal_host("'Wiki.Example.:443'")""": "wiki.example",
    """whole_number("'007'")""": 7,
    """whole_number("'\u0667'")""": None,
    """dumped_name("' 12.0'")""": "12",
    _PLACE.format("LIB-01-a_1"): "$01 LIB",
    _PLACE.format("LIB-01-é"): "LIB-01-é",
    """without_cell("'a,b,c,d'", 3)""": "a,b,d",
    """cells_by_name("array['1', '2']", "'b,a'", ['a', 'c', 'b'])""": ["2", None, "1"],
    """cells_with_free_text("'1,x,y,2'", "'a,b,c'", 'b')""": ["1", "x,y", "2"],
    """cells_with_free_text("'x,y'", "'b'", 'b')""": ["x,y"],
    r"""replaced("'a\\dorm'", "'^a\\\\dorm$'", "'b'")""": "b",
    r"""matches_whole("'a\u00a0b'", '\\S+')""": True,
    r"""replaced("'\u00e9a'", "'^(.)\\ba\\b$'", "'x'")""": "x",
    r"""replaced("'ab'", "'^a\\Bb$'", "'x'")""": "x",
    """upper_case("'straße é'")""": "STRAẞE É",
    """number_in("'-60.0'", 'integer')""": -60,
    """number_in("'-12.5'", 'integer')""": -13,
    """number_in("'1e3'", 'bigint')""": 1000,
    """number_in("'1e30'", 'integer')""": None,
    """number_in("'nan'", 'integer')""": None,
    """number_in("'-inf'", 'double')""": float("-inf"),
    "list_max('array[1, null, 2]')": 2,
    """part_of("'a'", '/', 2)""": "",
    f"""instant_in({_NEW_YORK}, "{_time("2025-11-02 01:30:00.000001")}")""": (
        datetime(2025, 11, 2, 6, 30, 0, 1)
    ),
    f"""instant_in({_NEW_YORK}, "{_time("2025-11-02 00:59:59")}")""": datetime(
        2025, 11, 2, 4, 59, 59
    ),
    f"""instant_in({_NEW_YORK}, "{_time("2025-03-09 02:30:00")}")""": datetime(2025, 3, 9, 7, 30),
    f"""instant_in({_NEW_YORK}, "{_time("2025-03-08 02:30:00")}")""": datetime(2025, 3, 8, 7, 30),
    f"""instant_in('Australia/Lord_Howe', "{_time("2025-04-06 01:45:00")}")""": (
        datetime(2025, 4, 5, 15, 15)
    ),
    f"""clock_time_in('Asia/Kolkata', "{_time("2025-03-03 23:59:59.999999")}")""": (
        datetime(2025, 3, 4, 5, 29, 59, 999999)
    ),
    f"""add_seconds("{_time("2098-03-03 10:00:00")}", '-1e-6')""": (
        datetime(2098, 3, 3, 9, 59, 59, 999999)
    ),
    f"""slot_start("{_time("2025-03-03 10:14:59.999999")}")""": datetime(2025, 3, 3, 10),
    f"""epoch_milliseconds("{_time("1970-01-01 00:00:01.999999")}")""": 1999,
    """list_length(time_steps("date '2024-01-01'", "date '2025-01-01'", 15, 'minute'))""": (
        366 * 96 + 1
    ),
    """period_label('week', "date '2024-12-30'")""": "2025 W01",
    """add_periods('year', -1, "date '2024-02-29'")""": date(2023, 2, 28),
    """add_periods('week', 2, "date '2024-02-29'")""": date(2024, 3, 14),
    """day_of_week_from_sunday("date '2025-03-09'")""": 1,
    "date_or_null(2025, 2, 29)": None,
    "date_or_null(2024, 2, 29)": date(2024, 2, 29),
    "minutes_in_mask(minute_mask(0, 59))": 60,
    "has_minute_after_first(minute_mask(5, 15), 10, 10)": True,
    "has_minute_after_first(minute_mask(5, 14), 10, 10)": False,
}


def render(call, engine):
    """With Jinja alone, as these macros need nothing of dbt but `dispatch`."""
    paths = [*CHECKOUT.glob("macros/engines/expressions/*.sql"), *CHECKOUT.glob("macros/sql/*.sql")]
    jinja, package = Environment(extensions=["jinja2.ext.do"]), SimpleNamespace()
    adapter = SimpleNamespace(dispatch=lambda name, _: getattr(package, f"{engine}__{name}"))
    jinja.globals |= {"adapter": adapter, "copresence": package}
    macros = vars(jinja.from_string("".join(path.read_text() for path in paths)).module)
    vars(package).update(macros)
    return jinja.from_string(f"{{{{ {call} }}}}").render(macros)

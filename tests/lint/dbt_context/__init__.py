"""What the linter puts in place of dbt's `adapter` and of the package's own namespace."""

from jinja2 import pass_context


def _macro(name):
    return pass_context(lambda context, *args, **kwargs: context[name](*args, **kwargs))


class _Adapter:
    def dispatch(self, name, namespace):
        return _macro(f"default__{name}")


class _Package:
    def __getattr__(self, name):
        if name.startswith(("_", "jinja_", "unsafe_", "alters_")):
            raise AttributeError(name)
        return _macro(name)


adapter, copresence = _Adapter(), _Package()
target = {"type": "duckdb"}

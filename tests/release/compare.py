"""What may differ between a release's answer and today's, and how states are stored."""

import math

# The keys of these objects are names or numbers, not fields, so none may be added.
BY_NAME = {"creatures", "wins", "down", "histogram", "target", "attacker"}
# A seat that wasn't given one of these for a creature must not learn it later.
WITHHELD = {"life", "max_life", "stats", "effects", "items", "hidden", "alias"}


def differences(then, now, path=(), by_name=False):
    """Each way in which `now` breaks with `then`. New fields are allowed, and nothing else."""
    where = ".".join(map(str, path))
    if isinstance(then, dict) and isinstance(now, dict):
        added = now.keys() - then.keys()
        if not by_name:
            added &= WITHHELD if path[-2:-1] == ("creatures",) else set()
        yield from (f"{where}: {key} is new" for key in sorted(added))
        for key, value in then.items():
            if key in now:
                yield from differences(value, now[key], (*path, key), key in BY_NAME and not by_name)
            else:
                yield f"{where}: {key} is gone"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from differences(old, new, (*path, index))
    elif not _same(then, now):
        yield f"{where}: was {then!r}, is {now!r}"


def _same(then, now):
    if type(then) is not type(now):
        return False
    # The last digit of a sum depends on the version of Python.
    return math.isclose(then, now, rel_tol=1e-12) if isinstance(then, float) else then == now


def unworded(reply):
    """A reply without its wording: of `log`, `error` and `verdict`, only that they say something."""
    kept = {key: value for key, value in reply.items() if key not in ("log", "error", "verdict")}
    for key in ("log", "error", "verdict"):
        if key in reply:
            kept[key] = {"is": type(reply[key]).__name__}
            if reply[key] and any(reply[key]):
                kept[key]["worded"] = True
    return kept


def signature_differences(then, now):
    """Each way in which a call that fitted `then` could miss `now`. A parameter is [name, kind, default]."""
    names = {name: (index, kind, default) for index, (name, kind, default) in enumerate(now)}
    for index, (name, kind, default) in enumerate(then):
        if name not in names:
            yield f"{name} is gone"
            continue
        new_index, new_kind, new_default = names.pop(name)
        if new_kind != kind and (kind.startswith("VAR") or new_kind != "POSITIONAL_OR_KEYWORD"):
            yield f"{name} was {kind}, is {new_kind}"
        elif "POSITIONAL" in kind and new_index != index:
            yield f"{name} has moved"
        if default != "required" and new_default != default:
            yield f"{name} had the default {default}, has {new_default}"
    yield from (
        f"{name} is new and required" for name, (*_, default) in names.items() if default == "required"
    )


def change(before, after):
    """What `changed` needs to make `after` from `before`. The key `-` lists the keys that went."""
    found = {}
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            if inner := change(before[key], value):
                found[key] = inner
        elif key not in before or repr(before[key]) != repr(value):
            found[key] = value
    gone = [key for key in before if key not in after]
    return found | {"-": gone} if gone else found


def changed(before, found):
    after = {key: value for key, value in before.items() if key not in found.get("-", ())}
    for key, value in found.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            after[key] = changed(before[key], value)
        elif key != "-":
            after[key] = value
    return after

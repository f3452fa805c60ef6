"""Fuzz one parser with atheris. A find is written to build/fuzz and ends the run."""

import argparse

import atheris

from tools.toolchain import ROOT

_WATCHED = ["ishiban.games", "ishiban.records", "ishiban.cli.ugi"]


def main() -> None:
    with atheris.instrument_imports(include=_WATCHED, exclude=["ishiban.engine"]):
        from tools.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()

    target, folder = TARGETS[arguments.target], ROOT / "build" / "fuzz" / arguments.target
    corpus, dictionary = folder / "corpus", folder / "dictionary"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    spelt = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words.split())
    dictionary.write_text("".join(f'"{word}"\n' for word in spelt))
    options = {
        "max_total_time": arguments.seconds,
        "dict": dictionary,
        "artifact_prefix": f"{folder}/",
        "print_final_stats": 1,
    }
    flags = [f"-{name}={value}" for name, value in options.items()]
    atheris.Setup([parser.prog, str(corpus), *flags], target.attempt)
    atheris.Fuzz()

"""A suite written for mlir-translate. `lit -Dtool=goir-translate .` runs it with goir in that tool's place."""

import lit.formats

config.name = "translate"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll"]

tool: str = lit_config.params.get("tool", "mlir-translate")
config.substitutions.append((r"(?<![\w/.-])mlir-translate(?![\w/.-])", tool))

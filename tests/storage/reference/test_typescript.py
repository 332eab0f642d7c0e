from spawnwright.storage.reference.typescript import with_missing_fields

WRITTEN = """\
export interface Tower extends Open {
  /** Unique. */
  id: string;
}

export interface Random {
  random(): number;
}
"""


def test_an_interface_gains_only_the_fields_that_it_lacks():
    fields = {
        "id": {"type": "string"},
        "ammo": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        "aim": {"enum": ["first", "last"], "type": "string"},
        "modes": {"type": "array"},
    }
    schema = {"$defs": {"Tower": {"properties": fields, "required": ["id", "ammo", "aim"]}}}
    gained = '  ammo: number | null;\n  aim: "first" | "last";\n  modes?: unknown;\n'
    completed = with_missing_fields(WRITTEN, schema)
    assert completed == WRITTEN.replace("  id: string;\n", "  id: string;\n" + gained)
    assert with_missing_fields(completed, schema) == completed

"""The large statements that programs generate give the right result."""

from generated_shapes import SETUP, SHAPES
from shell_case import HQSH, SANITIZED, ShellCase


class GeneratedShapesTest(ShellCase):
    def test_each_shape(self):
        self.output("-e", SETUP)
        has_module = HQSH.resolve().with_name("libhq_columnar.so").exists()
        for name, (make, size) in SHAPES.items():
            if has_module or name not in ("columns_parquet", "columns_orc"):
                with self.subTest(name):
                    script, expected = make(size // 10 if SANITIZED else size)
                    self.assertEqual(self.output("-f", self.write("shape.hql", script)), f"{expected}\n")

import pytest

torch = pytest.importorskip("torch")

from nerx.neural.linears import Int8  # noqa: E402


@pytest.mark.parametrize("rows", [1, 50])
@pytest.mark.parametrize("bias", [True, False])
def test_bytes_give_nearly_the_outputs_and_gradients_of_floats(rows, bias):
    torch.manual_seed(0)
    layer = torch.nn.Linear(48, 24, bias).requires_grad_(False)
    inputs = (torch.randn(2, rows, 48) * torch.logspace(-3, 3, rows)[:, None]).requires_grad_()
    errors = torch.randn(2, rows, 24) * 1e-8
    exact, rough = (
        (outputs, *torch.autograd.grad(outputs, inputs, errors))
        for outputs in (layer(inputs), Int8(layer)(inputs))
    )
    for one, other in zip(exact, rough, strict=True):
        assert ((one - other).norm(dim=2) < 0.03 * one.norm(dim=2)).all()

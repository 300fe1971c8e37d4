"""The posterior of a coin's bias after 7 heads in 10, through ctypes."""

from ctypes import CDLL, byref, c_char_p, c_double, c_size_t, c_void_p

mw = CDLL("libmixwell.so.1")
for name in ("mw_model_from_text", "mw_sampler_new", "mw_sampler_pull"):
    getattr(mw, name).restype = c_void_p
mw.mw_draws_statistic.restype, mw.mw_error_message.restype = c_double, c_char_p
text = b"parameters { real<lower=0, upper=1> p; } model { 7 ~ binomial(10, p); }"
err = c_void_p()  # Once it is set, later calls do nothing.
model = c_void_p(mw.mw_model_from_text(text, None, byref(err)))
sampler = c_void_p(mw.mw_sampler_new(model, None, byref(err)))
draws = c_void_p(mw.mw_sampler_pull(sampler, c_size_t(1000), byref(err)))
mean: float = mw.mw_draws_statistic(draws, b"p", b"mean", byref(err))
failure: bytes | None = mw.mw_error_message(err)  # a copy, or None
for kind, handle in (("draws", draws), ("sampler", sampler), ("model", model), ("error", err)):
    getattr(mw, f"mw_{kind}_free")(handle)
if failure:
    raise SystemExit(failure.decode())
print(f"p = {mean:.2f}")

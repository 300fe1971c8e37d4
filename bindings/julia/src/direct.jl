# Independent draws in one dimension, with no chain.

# Several curves share one `user`, whose `f` is a tuple of them.
for (k, respond) in enumerate((:on_first_curve, :on_second_curve, :on_third_curve))
    @eval function $respond(curves::Callback, x::Doubles, n::Csize_t, out::Doubles,
        call::CallPointer)
        guarded(call) do
            map!(t -> curves.f[$k](t, Call(call)), writing(out, n), reading(x, n))
        end
    end
    @eval @responds mw_curve_fn $respond
end

curves_of(functions...) = Callback(map(f -> taking_call(f, Float64), functions), nothing)
curve_address(respond::Function, curves::Callback) = last(with_address(respond, curves))

"""
    inverse_transform(f, kind, n; lower=-Inf, upper=Inf, rng) -> Vector{Float64}

`n` independent draws from `lower` to `upper`, by inverse transform. `kind` says what `f(x)` is:
`:quantile`, `:cdf`, or an unnormalised `:density` or `:log_density`. A quantile function takes no
bounds.

```julia
inverse_transform(sin, :density, 1000; lower=0, upper=π)
```
"""
function inverse_transform(f, kind::Name, n::Integer; lower::Real=-Inf, upper::Real=Inf,
    rng::AbstractRNG=Random.default_rng())
    curves, out = curves_of(f), zeros(c_size(n, "number of draws"))
    GC.@preserve curves calling_back() do
        C.mw_random_inverse(c_random(rng), String(kind), curve_address(on_first_curve, curves),
            pointer_from_objref(curves), lower, upper, out, n)
    end
    return out
end

"""
    rejection_sample(log_density, n; log_envelope, propose, rng) -> (; draws, acceptance_rate)

`n` independent draws by rejection. `propose(u)` turns a uniform number into a draw from the
envelope, or `propose(u, rng)` makes one from `rng`. Neither log need be normalised, but an envelope
that is ever found below the density is an error.

```julia
(; draws, acceptance_rate) = rejection_sample(x -> log(x * (1 - x)), 1000;
                                              log_envelope=x -> log(1 / 4), propose=identity)
```
"""
function rejection_sample(log_density, n::Integer; log_envelope, propose,
    rng::AbstractRNG=Random.default_rng())
    curves = curves_of(log_density, log_envelope, propose)
    draws = zeros(c_size(n, "number of draws"))
    addresses = map(respond -> curve_address(respond, curves),
        (on_first_curve, on_second_curve, on_third_curve))
    acceptance_rate = GC.@preserve curves calling_back() do
        C.mw_random_rejection(c_random(rng), addresses..., pointer_from_objref(curves), draws, n)
    end
    return (; draws, acceptance_rate)
end

# What the library calls for each of a model's callbacks. Each is compiled for the user's function.
# The `_callback` functions return the object behind `user`, and the C function's address.

const Doubles = Ptr{Float64}
const CallPointer = Ptr{C.mw_call}

input_type(slots::NamedTuple) = Point{false,typeof(slots)}
output_type(slots::NamedTuple) = Point{true,typeof(slots)}

# Where the library wants no gradient, the function still gets somewhere to put it.
function with_spare_gradient(respond::F, count::Csize_t, call::CallPointer) where {F}
    spare = Doubles(Libc.calloc(max(count, 1), sizeof(Float64)))
    spare == C_NULL && return guarded(() -> throw(OutOfMemoryError()), call)
    status = respond(spare)
    Libc.free(spare)
    return status
end

function on_density(callback::Callback, x::Doubles, n::Csize_t, lp::Doubles, ::Doubles,
    call::CallPointer)
    guarded(call) do
        unsafe_store!(lp, callback.f(with_names(reading(x, n), callback.context), Call(call)))
    end
end

function on_gradient(callback::Callback, x::Doubles, n::Csize_t, lp::Doubles, grad::Doubles,
    call::CallPointer)
    respond(g::Doubles) = guarded(call) do
        slots = callback.context
        unsafe_store!(lp, callback.f(with_names(writing(g, n), slots),
            with_names(reading(x, n), slots), Call(call, g == grad)))
    end
    return grad == C_NULL ? with_spare_gradient(respond, n, call) : respond(grad)
end

function on_densities(callback::Callback, x::Doubles, n::Csize_t, count::Csize_t, lps::Doubles,
    ::Doubles, call::CallPointer)
    guarded(() -> callback.f(writing(lps, count), reading(x, n, count), Call(call)), call)
end

function on_gradients(callback::Callback, x::Doubles, n::Csize_t, count::Csize_t, lps::Doubles,
    grads::Doubles, call::CallPointer)
    respond(g::Doubles) = guarded(call) do
        callback.f(writing(lps, count), writing(g, n, count), reading(x, n, count),
            Call(call, g == grads))
    end
    return grads == C_NULL ? with_spare_gradient(respond, n * count, call) : respond(grads)
end

function on_derived(callback::Callback, x::Doubles, n::Csize_t, out::Doubles, m::Csize_t,
    call::CallPointer)
    guarded(call) do
        (; outputs, inputs) = callback.context
        callback.f(with_names(writing(out, m), outputs), with_names(reading(x, n), inputs),
            Call(call))
    end
end

function on_proposal(callback::Callback, x::Doubles, n::Csize_t, proposal::Doubles,
    log_ratio::Doubles, call::CallPointer)
    guarded(call) do
        (; slots, symmetric) = callback.context
        result = callback.f(with_names(writing(proposal, n), slots),
            with_names(reading(x, n), slots), Call(call))
        symmetric || unsafe_store!(log_ratio, result)
    end
end

function on_gibbs(callback::Callback, x::Doubles, n::Csize_t, out::Doubles, m::Csize_t,
    call::CallPointer)
    guarded(call) do
        callback.f(writing(out, m), with_names(reading(x, n), callback.context), Call(call))
    end
end

@responds mw_log_density_fn on_density
@responds mw_log_density_fn on_gradient
@responds mw_batch_fn on_densities
@responds mw_batch_fn on_gradients
@responds mw_derived_fn on_derived
@responds mw_proposal_fn on_proposal
@responds mw_gibbs_fn on_gibbs

function density_callback(@nospecialize(f), @nospecialize(slots::NamedTuple), gradient::Bool)
    x, g = input_type(slots), output_type(slots)
    return gradient ? callback_for(on_gradient, f, slots, g, x) :
           callback_for(on_density, f, slots, x)
end

function batch_callback(@nospecialize(f), gradient::Bool)
    lps, X, G = Reals{1,true}, Reals{2,false}, Reals{2,true}
    return gradient ? callback_for(on_gradients, f, nothing, lps, G, X) :
           callback_for(on_densities, f, nothing, lps, X)
end

derived_callback(@nospecialize(f), outputs::NamedTuple, inputs::NamedTuple) =
    callback_for(on_derived, f, (; outputs, inputs), output_type(outputs), input_type(inputs))

proposal_callback(@nospecialize(f), slots::NamedTuple, symmetric::Bool) =
    callback_for(on_proposal, f, (; slots, symmetric), output_type(slots), input_type(slots))

gibbs_callback(@nospecialize(f), slots::NamedTuple) =
    callback_for(on_gibbs, f, slots, Reals{1,true}, input_type(slots))

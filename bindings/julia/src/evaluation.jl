# A model at given points.

# Makes a library call that evaluates the model. Calls to callbacks that are not thread-safe take
# turns here: a wait inside the library would hold up the garbage collector for good.
function evaluating(body::F, model::Model) where {F}
    (model.threaded || isempty(model.handle.roots)) && return calling_back(body)
    return @lock model.evaluation calling_back(body)
end

function points_for(points::AbstractVecOrMat{<:Real}, length::Int, what::String)
    size(points, 1) == length || throw(DimensionMismatch(
        "A point has $(size(points, 1)) numbers, but the model has $length $what."))
    return doubles(points)
end

declared_points(model::Model, values::AbstractVecOrMat{<:Real}) =
    points_for(values, C.mw_model_size(model), "declared values")
free_points(model::Model, points::AbstractVecOrMat{<:Real}) =
    points_for(points, dimension(model), "unconstrained coordinates")

function declared_points(model::Model, values::Named)
    given = Dict{Symbol,Any}(Symbol(name) => value for (name, value) in pairs(values))
    flat = Float64[]
    for (; name, size) in variables(model, :parameter)
        haskey(given, name) || throw(ArgumentError("The point has no value for $name."))
        value = flatten(name, given[name], size)
        length(value) == prod(size) ||
            throw(DimensionMismatch("The value of $name does not have the size $size."))
        append!(flat, value)
    end
    return flat
end

function evaluate(model::Model, x::Union{Named,AbstractVecOrMat{<:Real}}, with_gradient::Bool;
    declared::Bool=x isa Named, jacobian::Bool=true, prior_only::Bool=false)
    points = declared ? declared_points(model, x) : free_points(model, x)
    flags = flag(declared, C.MW_AT_DECLARED) | flag(!jacobian, C.MW_NO_JACOBIAN) |
            flag(prior_only, C.MW_PRIOR_ONLY)
    lps = Vector{Float64}(undef, size(points, 2))
    gradients = with_gradient ? similar(points) : C_NULL
    evaluating(model) do
        C.mw_model_log_density(model, points, length(lps), flags, lps, gradients)
    end
    return (points isa Vector ? lps[1] : lps), gradients
end

"""
    logdensity(model, x; declared=false, jacobian=true, prior_only=false)

The log density at an unconstrained point, or at each column of a matrix. With `declared=true`, or
for a `NamedTuple` or a `Dict`, `x` holds declared values and there is no Jacobian.
"""
logdensity(model::Model, x; keywords...) = first(evaluate(model, x, false; keywords...))

"""
    logdensity_and_gradient(model, x; keywords...) -> (lp, gradient)

As [`logdensity`](@ref), with the gradient as a flat vector, or as the columns of a matrix.
"""
logdensity_and_gradient(model::Model, x; keywords...) = evaluate(model, x, true; keywords...)

function mapped(map::F, model::Model, points::VecOrMat{Float64}, length::Int) where {F}
    out = similar(points, length, Base.tail(size(points))...)
    evaluating(() -> map(model, points, size(points, 2), out), model)
    return out
end

"""
    constrain(model, x)

The flat declared values at an unconstrained point, or at each column of a matrix.
[`Mixwell.named`](@ref) gives them names.
"""
constrain(model::Model, x::AbstractVecOrMat{<:Real}) =
    mapped(C.mw_model_constrain, model, free_points(model, x), C.mw_model_size(model))

"""
    unconstrain(model, values)

The inverse of [`constrain`](@ref). `values` may also be a `NamedTuple` or a `Dict`.
"""
unconstrain(model::Model, values::Union{Named,AbstractVecOrMat{<:Real}}) =
    mapped(C.mw_model_unconstrain, model, declared_points(model, values), dimension(model))

"""
    Mixwell.named(model, values) -> NamedTuple

Flat declared values, by name and shape.
"""
named(model::Model, values::AbstractVector{<:Real}) =
    unflatten(declared_points(model, values), parameter_slots(model))

"""
    derive(model, draws; seed) -> Draws

The model's derived quantities for existing draws, whose parameters are matched by name.
"""
derive(model::Model, draws::Draws; seed::Integer=draw_seed()) =
    evaluating(() -> Draws(C.mw_model_derive(model, draws, seed)), model)

"""
Bayesian inference by MCMC, from a Julia function or from text in the Stan language.

```julia
using Mixwell
y = [171.2, 168.4, 180.1, 175.5, 169.9, 177.3, 173.0, 182.6]
model = Model(x -> -sum(abs2, y .- x.mu) / 2x.sigma^2 - length(y) * log(x.sigma),
              "real mu; real<lower=0> sigma;")
draws = sample(model)
```

Start with [`Model`](@ref), [`sample`](@ref) and [`Draws`](@ref). The package is a layer over the
shared library `libmixwell`, which [`Mixwell.library_path`](@ref) finds.
"""
module Mixwell

using Base: @propagate_inbounds
using Random: Random, AbstractRNG
using Serialization: Serialization, AbstractSerializer

export MixwellError, Reject
export Model, Program, Data, set_prior!, set_derived!, add_proposal!, add_gibbs!, set_function!
export logdensity, logdensity_and_gradient, constrain, unconstrain, derive
export Sampler, sample, sample_until, pull!, pull_until!, warm_up!, cancel!, ask!, tell!
export checkpoint, warm_start
export Draws, statistic, summarize, diagnostic, autocorrelation, warnings, stop_reason, report
export optimize, laplace, pathfinder, loo, compare
export Family, Likelihood, mixture, pointwise, membership, simulate, simulate!
export Stream, inverse_transform, rejection_sample

# These names are too common to export.
const PUBLIC = (:Call, :Loo, :Point, :Warning, :builtins, :dimension, :elements, :families,
    :instruction_set, :inverse_metric, :library_path, :named, :nchains, :ndraws, :options,
    :parse_csv, :read_csv, :read_csv!, :read_json!, :ready, :salvage, :save, :signatures, :table,
    :undefined_reason, :variables, :version, :warmup, :write_csv)
VERSION >= v"1.11" && eval(Expr(:public, PUBLIC...))

include("c/C.jl")
using .C: MixwellError, library_path

include("handles.jl")
include("conversions.jl")
include("views.jl")
include("random.jl")
include("callbacks.jl")
include("threads.jl")
include("options.jl")
include("data.jl")
include("draws.jl")
include("diagnostics.jl")
include("csv.jl")
include("model_callbacks.jl")
include("model.jl")
include("program.jl")
include("evaluation.jl")
include("sampler.jl")
include("approximations.jl")
include("likelihood.jl")
include("loo.jl")
include("direct.jl")

"""
    Mixwell.version() -> VersionNumber

The version of the shared library.
"""
version() = VersionNumber(C.mw_version())

"""
    Mixwell.instruction_set() -> Symbol

The SIMD instructions in use: `:sse2`, `:avx2`, `:avx512` or `:neon`.
"""
instruction_set() = Symbol(C.mw_instruction_set())

function __init__()
    start_handles()
    start_nesting()
end

include("precompile.jl")

end

# What the library says about draws.

"""
    statistic(draws, name, statistic)

A statistic of a scalar or an element, or an array of them for a variable. The names are those of
R's posterior package: `:mean`, `:median`, `:sd`, `:mad`, `:rhat`, `:ess_bulk`, `:ess_tail`,
`:ess_mean`, `:ess_sd`, `:mcse_mean`, `:mcse_sd` and, for any percentage, `:q5`, `:ess_q5` and
`:mcse_q5`. An undefined statistic is `NaN`.

```julia
statistic(draws, :mu, :mean), statistic(draws, :beta, "q97.5")
```
"""
function statistic(draws::Draws, name::Name, which::Name)
    of(element::String) = C.mw_draws_statistic(draws, element, String(which))
    sizes = variable_sizes(draws, name)
    isempty(sizes) && return of(String(name))
    return [of("$name[$(join(Tuple(index), ','))]") for index in CartesianIndices(Tuple(sizes))]
end

"""
    summarize(draws, statistics...; internals=false) -> NamedTuple

A table with a row for each element: the column `variable`, then one for each
[`statistic`](@ref). Without any, those of the usual summary.

```julia
summarize(draws, :mean, :q5, :q95)
```
"""
function summarize(draws::Draws, statistics::Name...; internals::Bool=false)
    wanted = isempty(statistics) ? listed(C.mw_statistic_name) : String[String.(statistics)...]
    values = Matrix{Float64}(undef, C.mw_draws_columns(draws), length(wanted))
    C.mw_draws_summary(draws, wanted, length(wanted), values)
    rows = wanted_columns(draws, internals)
    columns = (Symbol(name) => values[rows, k] for (k, name) in enumerate(wanted))
    return (; variable=names(draws; internals), columns...)
end

"""
    diagnostic(draws, name; chain=nothing) -> Float64

The `:acceptance_rate`, `:divergences` or `:ebfmi` of a chain, or else their mean, sum and lowest.
Approximations have `:pareto_k`, `:log_evidence` and `:evaluations`. It is `NaN` where the draws
have no such thing.
"""
function diagnostic(draws::Draws, name::Name; chain::Union{Integer,Nothing}=nothing)
    index = isnothing(chain) ? C.MW_ALL_CHAINS : c_chain(chain, nchains(draws))
    return C.mw_draws_diagnostic(draws, index, String(name))
end

"""
    autocorrelation(draws, element, lags) -> Vector{Float64}

An element's autocorrelation at lags 0 to `lags`, averaged over the chains.
"""
function autocorrelation(draws::Draws, element::Name, lags::Integer)
    out = Vector{Float64}(undef, c_size(lags, "number of lags") + 1)
    C.mw_draws_autocorrelation(draws, String(element), out, length(out))
    return out
end

"""
    Mixwell.undefined_reason(draws, element) -> Union{String,Nothing}

Why an element's R-hat or effective sample size is undefined, if it is.
"""
undefined_reason(draws::Draws, element::Name) = C.mw_draws_undefined_reason(draws, String(element))

"""
    Mixwell.Warning

A reason to doubt a result: a `code` such as `:divergences` or `:rhat`, the `variable` that it is
most about (or `""`), and a `message` with the cure.
"""
struct Warning
    code::Symbol
    variable::String
    message::String
end

Base.show(io::IO, ::MIME"text/plain", warning::Warning) = print(io, "Warning: ", warning.message)

"""
    warnings(draws) -> Vector{Mixwell.Warning}
    warnings(loo) -> Vector{Mixwell.Warning}

The reasons to doubt a result.
"""
function warnings(draws::Draws)
    return map(0:C.mw_draws_warning_count(draws)-1) do index
        code = Symbol(C.mw_warning_name(C.mw_draws_warning_code(draws, index)))
        Warning(code, C.mw_draws_warning_variable(draws, index), C.mw_draws_warning(draws, index))
    end
end

function log_warnings(result::Wrapper, warn::Bool)
    warn || return result
    for warning in warnings(result)
        @warn warning.message _id = warning.code _module = nothing _file = nothing
    end
    return result
end

function show_warnings(io::IO, result::Wrapper)
    for warning in warnings(result)
        print(io, "\n\n")
        show(io, MIME"text/plain"(), warning)
    end
end

"""
    Mixwell.table(draws; all_elements=false) -> String

The summary as text. Of a long variable it lists the first few elements, or all.
"""
table(draws::Draws; all_elements::Bool=false) =
    take_text(C.mw_draws_table(draws, flag(all_elements, C.MW_TABLE_ALL_ELEMENTS)))

Base.summary(io::IO, draws::Draws) = show(io, draws)
Base.show(io::IO, draws::Draws) = print(io, "Draws(", ndraws(draws), " draws × ", nchains(draws),
    " chains × ", C.mw_draws_columns(draws), " columns)")

function Base.show(io::IO, ::MIME"text/plain", draws::Draws)
    print(io, draws, '\n', chomp(table(draws)))
    show_warnings(io, draws)
end

"""
    report(draws; title, names, predictive, observed) -> HTML
    report(path, draws; ...) -> path

One HTML page that needs no network: the warnings, the summary, and pictures of the worst variables
and of those in `names`. The draws of the variable `predictive` are shown over the `observed`
values. Every keyword is optional.

```julia
report("fit.html", draws; title="Heights", names=[:mu], predictive=:y_rep, observed=y)
```
"""
function report(draws::Draws; title=nothing, names=nothing, predictive=nothing, observed=nothing)
    values, count = isnothing(observed) ? (C_NULL, 0) : (doubles(observed), length(observed))
    return HTML(take_text(
        C.mw_draws_report(draws, c_text(title), c_text(names), c_text(predictive), values, count)))
end

function report(path::AbstractString, draws::Draws; keywords...)
    write(path, report(draws; keywords...).content)
    return path
end

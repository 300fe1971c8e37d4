# Times the same seeded runs from Julia and from C (twin.c, which it compiles), in turns, from the
# making of the model to the draws. In a checkout:
#
#     julia --threads=2 --project=bindings/julia bindings/julia/bench/compare.jl
using Mixwell

const PAIRS = 21
const TWIN = joinpath(mktempdir(), "twin.so")
const FLAGS = split(readchomp(`pkg-config --cflags --libs mixwell`))
run(`cc -O2 -ffp-contract=off -shared -fPIC $(@__DIR__)/twin.c -o $TWIN $FLAGS -lm`)

const EFFECT = [28.0, 8, -3, 7, -1, 1, 18, 12]
const SPREAD = [15.0, 10, 16, 11, 9, 11, 10, 18]
const SCHOOLS = "real mu; real<lower=0> tau; vector[8] z;"
const SCHOOLS_TEXT = """
    data { vector[8] y; vector[8] sigma; }
    parameters { $SCHOOLS }
    model {
      mu ~ normal(0, 5); tau ~ cauchy(0, 5); z ~ std_normal();
      y ~ normal(mu + tau * z, sigma);
    }"""
const SUNSPOTS = "real<lower=0> a; real<lower=0> b;"
const COUNTS = simulate(Stream(1), Family(:gamma), 0.987, 1 / 83.7; n=3239)

# C's log1p, so that both sides make the same draws.
c_log1p(x::Float64) = @ccall log1p(x::Float64)::Float64

@inline function schools!(by_z::AbstractVector, mu::Float64, tau::Float64, z::AbstractVector)
    lp = -mu * mu / 50 - c_log1p(tau * tau / 25)
    by_mu, by_tau = -mu / 25, -2tau / (25 + tau * tau)
    for j in 1:8
        residual = (EFFECT[j] - mu - tau * z[j]) / SPREAD[j]
        slope = residual / SPREAD[j]
        lp -= (z[j] * z[j] + residual * residual) / 2
        by_mu += slope
        by_tau += slope * z[j]
        by_z[j] = slope * tau - z[j]
    end
    return lp, by_mu, by_tau
end

function by_name(g::AbstractVector, x::AbstractVector)
    lp, g.mu, g.tau = schools!(g.z, x.mu, x.tau, x.z)
    return lp
end

function flat(g::AbstractVector, x::AbstractVector)
    lp, g[1], g[2] = schools!(view(g, 3:10), x[1], x[2], view(x, 3:10))
    return lp
end

# Frees the draws at once, as C does. Otherwise only this side would pay for fresh pages.
last_lp(model::Model, threads::Int, count::Int) =
    Mixwell.consume(draws -> last(draws[:lp__]), sample(model, count; seed=1, threads, warn=false))

processor_time() = @ccall clock()::Clong

function timed(f::Function, clock::Function)
    start = clock()
    f()
    return Float64(clock() - start)
end

# One thread is timed by the processor's clock, and several by the wall's.
function report_ratio(title::String, threads::Int, julia::Function, c::Function)
    julia() === c() || error("$title: the two runs differ")
    clock = threads == 1 ? processor_time : time_ns
    ratios = sort([timed(julia, clock) / timed(c, clock) for _ in 1:PAIRS])
    low, median, high = round.(ratios[[1 + PAIRS ÷ 4, 1 + PAIRS ÷ 2, PAIRS - PAIRS ÷ 4]]; digits=3)
    println(rpad(title, 44), "Julia / C = $median (quartiles $low, $high)")
end

function text_case(title::String, text::String, data::String, count::Int)
    report_ratio(title, 1, () -> last_lp(Model(text; data), 1, count),
        () -> @ccall TWIN.run_text(text::Cstring, data::Cstring, 1::Int64, count::Csize_t)::Float64)
end

function schools_case(title::String, f::Function, threads::Int)
    report_ratio(title, threads,
        () -> last_lp(Model(f, SCHOOLS; gradient=true, threaded=threads > 1), threads, 4000),
        () -> @ccall TWIN.run_schools(SCHOOLS::Cstring, threads::Int64, 4000::Csize_t)::Float64)
end

function sunspots_case(title::String)
    function julia()
        likelihood = Likelihood(:gamma, COUNTS)
        return last_lp(Model(x -> logdensity(likelihood, x.a, 1 / x.b), SUNSPOTS), 1, 12_500)
    end
    report_ratio(title, 1, julia, () -> @ccall TWIN.run_sunspots(
        SUNSPOTS::Cstring, COUNTS::Ptr{Float64}, length(COUNTS)::Csize_t, 12_500::Csize_t)::Float64)
end

schools_data = joinpath(dirname(TWIN), "schools.json")
write(schools_data, """{"y": $EFFECT, "sigma": $SPREAD}""")
examples = joinpath(@__DIR__, "..", "..", "..", "examples")

text_case("text: eight schools", SCHOOLS_TEXT, schools_data, 1000)
text_case("text: mixture", read("$examples/mixture.stan", String), "$examples/mixture.csv", 1000)
schools_case("callback by name: eight schools", by_name, 1)
schools_case("flat callback: eight schools", flat, 1)
sunspots_case("prepared likelihood: sunspots, Metropolis")
Threads.nthreads() > 1 && schools_case("callback by name, 2 threads", by_name, 2)

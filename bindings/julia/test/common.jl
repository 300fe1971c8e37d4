# check.sh sets this, so that nothing is skipped there.
const STRICT = haskey(ENV, "MIXWELL_TEST_STRICT")

function available(found::Bool, what::String)
    found || (STRICT ? error("The tests need $what.") : @test_skip what)
    return found
end

# mu ~ normal(3, 2) and tau ~ exponential(1)
const SIMPLE = "real mu; real<lower=0> tau;"
simple(x) = -(x.mu - 3)^2 / 8 - x.tau

function simple!(g, x)
    g.mu, g.tau = -(x.mu - 3) / 4, -1
    return simple(x)
end

# Calls `hook(count)` before each evaluation. One type for all, so that it is compiled once.
struct Hooked
    hook::Any
    calls::Threads.Atomic{Int}
end

function (hooked::Hooked)(g, x)
    hooked.hook(Threads.atomic_add!(hooked.calls, 1) + 1)
    return simple!(g, x)
end

hooked_model(hook; threaded=false) =
    Model(Hooked(hook, Threads.Atomic{Int}(0)), SIMPLE; gradient=true, threaded)

simple_model() = hooked_model(identity)

const HEIGHTS = [171.2, 168.4, 180.1, 175.5, 169.9, 177.3, 173.0, 182.6]
const HEIGHTS_TEXT = """
    data { int N; vector[N] y; }
    parameters { real mu; real<lower=0> sigma; }
    model { y ~ normal(mu, sigma); }
    generated quantities { real y_new = normal_rng(mu, sigma); }"""

heights_model() = Model(HEIGHTS_TEXT; data=(; y=HEIGHTS))

everything(draws) = Array(draws; internals=true)
same(a, b) = size(a)[1] > 0 && isequal(everything(a), everything(b))
codes(result) = [warning.code for warning in warnings(result)]
log_normal(y, mu, sigma) = -((y - mu) / sigma)^2 / 2 - log(sigma) - log(2π) / 2
mean(values) = sum(values) / length(values)

# Within 4.5 Monte Carlo standard errors.
function has_mean(draws, name, expected)
    error = statistic(draws, name, :mean) .- expected
    return all(abs.(error) .< 4.5 .* statistic(draws, name, :mcse_mean))
end

function thrown(f)
    try
        f()
    catch exception
        return exception
    end
end

function fails(f, code, words="")
    error = thrown(f)
    return error isa MixwellError && error.code === code && contains(error.message, words)
end

julia(code) = `$(Base.julia_cmd()) --startup-file=no --project=$(Base.active_project()) -e $code`

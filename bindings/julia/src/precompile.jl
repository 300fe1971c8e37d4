# Compiles the way to a first posterior along with the package, if the library is there to run.

function exercise()
    start_nesting()
    text = "data { int N; vector[N] y; } parameters { real mu; } model { y ~ normal(mu, 1); }"
    models = (Model(text; data=(; y=[0.5, 1.5])),
        Model(text; data=Dict("N" => 2, "y" => [0, 1])),
        Model(x -> -x.mu^2 - sum(abs2, x.beta), "real mu; vector[2] beta;"),
        Model((g, x) -> (g.mu = -x.mu; -x.mu^2 / 2), "real mu;"; gradient=true))
    for model in models
        draws = Base.CoreLogging.with_logger(Base.CoreLogging.NullLogger()) do
            sample(model)
            return sample(model, 10; seed=1)
        end
        sprint(show, MIME"text/plain"(), draws)
        draws[:mu], statistic(draws, :mu, :mean), summarize(draws), Array(draws), NamedTuple(draws)
    end
    NESTING[] = zeros(Int32, 0, 0)
end

function has_library()
    try
        return C.library() != C_NULL
    catch
        return false
    end
end

ccall(:jl_generating_output, Cint, ()) == 1 && has_library() && exercise()

@testset "the same bits as the command" begin
    available(!isnothing(Sys.which("mixwell")), "the mixwell command") && mktempdir() do folder
        model, data, prefix = joinpath.(folder, ("heights.stan", "heights.json", "out"))
        write(model, HEIGHTS_TEXT)
        write(data, """{"y": $HEIGHTS}""")
        read(`mixwell sample $model --data $data --seed 7 --output $prefix`)
        theirs = Mixwell.read_csv(["$(prefix)_$chain.csv" for chain in 1:4])
        @test same(sample(heights_model(); seed=7, warn=false), theirs)
        @test same(sample(Model(HEIGHTS_TEXT; data); seed=7, warn=false), theirs)
    end
end

@testset "a matrix keeps its rows" begin
    program = Program("""
        data { matrix[2, 3] X; vector[3] beta; }
        generated quantities {
          real corner = X[2, 1]; vector[2] y = X * beta; matrix[2, 3] Z = X;
        }""")
    X, beta = [11 12 13; 21 22 23], [1, 10, 100]
    json = Mixwell.read_json!(Data((; beta)), """{"X": [[11, 12, 13], [21, 22, 23]]}""")
    csv = Mixwell.read_csv!(Data((; beta)), "a,b,c\n11,12,13\n21,22,23\n", :X => 1:3)
    for data in ((; X, beta), Dict("X" => Float64.(X), "beta" => (1, 10, 100)), json, csv,
        (; X=permutedims(X)', beta), (; X=[11:13, 21:23], beta),
        Dict(:X => Matrix{Any}(X), :beta => beta))
        draws = sample(Model(program; data), 1; chains=1, warn=false)
        @test only(draws[:corner]) == 21
        @test draws[:y][1, 1, :] == [1431, 2541]
        @test draws[:Z][1, 1, :, :] == X
        @test NamedTuple(draws)[Symbol("Z[1,2]")] == draws["Z[1,2]"][:] == [12]
    end
end

@testset "data" begin
    bind(data) = Model(HEIGHTS_TEXT; data)
    @test fails(() -> bind((; y=[1, missing, 3])), :data, "y[2]")
    @test fails(() -> bind((; y=[[1, 2], [3]])), :data, "y[2]")
    @test fails(() -> bind((; y=["1", "2"])), :data, "y[1]")
    @test fails(() -> bind((; N=2.5, y=[1, 2])), :data, "N")
    @test fails(() -> bind(tempname() * ".json"), :file)
    @test Mixwell.dimension(bind(Dict("y" => HEIGHTS, "a\"\n" => [:b, missing], "f" => sin))) == 2
    data = Mixwell.read_csv!(Data((; a=true, b=Any[NaN, -Inf, 0.1], c=[ones(2, 3)])), "d\n1\n2\n")
    @test keys(data) == [:a, :b, :c, :d]
    @test isequal(data[:b], [NaN, -Inf, 0.1])
    @test (data[:a], data[:c], data["d"]) == (1, ones(1, 2, 3), [1, 2])
end

@testset "programs" begin
    @test fails(() -> Program("model { x ~ }"; file="mine.stan"), :program, "mine.stan")
    noisy = "transformed data { real z = normal_rng(0, 1); } generated quantities { real w = z; }"
    w(seed) = first(Sampler(Model(noisy; seed))).w
    @test w(1) == w(1) != w(2)
    @test :log_mix in Mixwell.builtins()
    @test contains(Mixwell.signatures(:log_mix), "real")

    printing = "transformed data { print(\"größe \", 1.5); }"
    mktemp() do path, io
        redirect_stdout(() -> Model(printing), io)
        close(io)
        @test read(path, String) == "größe 1.5\n"
    end
    @test_throws "größe" Model(Program(printing; messages=error))
    chatty = Program("parameters { real x; } model { x ~ normal(0, 1); print(x); }"; messages=error)
    @test_throws ErrorException sample(Model(chatty); thin=10^9)
end

@testset "functions from Julia" begin
    program = Program("""
        functions { vector scaled(vector v, real s); }
        parameters { vector[2] v; }
        model { target += -dot_self(scaled(v, 3)); }""")
    set_function!(program, :scaled; sizes="size(v)", gradient=true) do out, partials, (v, (s,))
        out .= (s * v[1], v[1] + v[2])
        isnothing(partials[1]) || (partials[1] .= [s 0; 1 1])
        isnothing(partials[2]) || error("s is a constant")
    end
    model = Model(program)
    set_function!((out, args) -> error("later"), program, :scaled; sizes=2)
    GC.gc()
    @test logdensity_and_gradient(model, [1, 2]) == (-18, [-24, -6])
    @test_throws "later" sample(Model(program))
end

@testset "the host's locale changes nothing" begin
    function read_and_written()
        data = Mixwell.read_json!(Data(), """{"y": [1.5, 2.25, 0.125, 4e-1]}""")
        model = Model(replace(HEIGHTS_TEXT, "(mu, " => "(mu + 0.5, "); data)
        draws = sample(model, 20; seed=1, warn=false)
        csv = sprint(Mixwell.write_csv, draws, 1)
        return data[:y], csv, everything(Mixwell.parse_csv(csv)), Mixwell.table(draws)
    end
    LC_NUMERIC = Sys.islinux() ? 1 : 4
    set_locale(name) = @ccall setlocale(LC_NUMERIC::Cint, name::Cstring)::Ptr{UInt8}
    expected = read_and_written()
    if available(set_locale("de_DE.UTF-8") != C_NULL, "the locale de_DE.UTF-8")
        @test (@ccall strtod("1,5"::Cstring, C_NULL::Ptr{Cvoid})::Cdouble) == 1.5
        @test read_and_written() == expected
        set_locale("C")
    end
end

@testset "subnormal numbers survive loading and sampling" begin
    code = """
        x = Ref(1e-308)
        quarter() = print(x[] / 4, " ")
        quarter()
        using Mixwell
        Mixwell.version()
        quarter()
        sample(Model("parameters { real x; } model { x ~ normal(0, 1); }"); warn=false)
        quarter()"""
    quarters = parse.(Float64, split(readchomp(julia(code))))
    @test length(quarters) == 3 && allequal(quarters) && quarters[1] ≈ 2.5e-309
end

# Each of these runs would take days. The signal comes from outside, as Ctrl-C does.

function interrupted(f)
    Base.exit_on_sigint(false)
    sender = run(`sh -c "sleep 0.2; kill -INT $(getpid())"`; wait=false)
    exception = thrown(f)
    wait(sender)
    return exception isa InterruptException
end

if Sys.isunix()
    @testset "Ctrl-C: $name" for (name, model) in ("text" => heights_model(),
        "callback" => simple_model(), "threads" => hooked_model(identity; threaded=true))
        expected = sample(model, 20; seed=1, warmup=10^2, threads=4, warn=false)
        sampler = Sampler(model; thin=10^9, threads=4)
        @test interrupted(() -> pull!(sampler))
        @test stop_reason(Mixwell.salvage(sampler)) in (:cancelled, :aborted)
        # A frame that had been unwound would have left the sampler busy.
        @test !isempty(checkpoint(sampler))
        @test same(sample(model, 20; seed=1, warmup=10^2, threads=4, warn=false), expected)
    end

    @testset "Ctrl-C reaches a callback that never returns" begin
        sampler = Sampler(hooked_model(call -> while call == 25; GC.safepoint(); end))
        @test interrupted(() -> pull!(sampler))
        @test size(pull!(sampler, 5)) == (5, 4)
    end

    @testset "Ctrl-C ends a script without a crash" begin
        script = """
            using Mixwell
            Base.exit_on_sigint(true)
            model = Model("parameters { real x; } model { x ~ normal(0, 1); }")
            progress(phase, _...) =
                phase === :sampling && ccall(:kill, Cint, (Cint, Cint), getpid(), 2)
            sample(model; thin=10^9, threads=4, progress)"""
        process = run(pipeline(ignorestatus(julia(script)); stdout=devnull, stderr=devnull))
        @test process.termsignal == 2 || process.exitcode == 130
    end
end

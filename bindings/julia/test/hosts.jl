# Living with Julia's collector, threads and tasks. A deadlock shows as a run that never ends.

garbage(call) = (call % 400 == 0 && GC.gc(call % 2000 == 0); sum(rand(100)))

@testset "a callback that allocates and collects, in a temporary model" begin
    run(threaded, threads) = pull!(Sampler(hooked_model(garbage; threaded); seed=1, threads), 100)
    expected = sample(simple_model(), 100; seed=1, warn=false)
    @test same(run(true, 1), expected)
    @test same(run(true, 4), expected)
    @test same(run(false, 4), expected)
end

@testset "chains use Julia's threads, and only if told to" begin
    function tasks_used(threaded)
        seen, guard = Set(), ReentrantLock()
        model = hooked_model(; threaded) do call
            @lock guard push!(seen, (current_task(), Threads.threadpool()))
            call < 200 && Libc.systemsleep(0.001)
        end
        sample(model, 10; threads=4, warn=false)
        @test all(used -> last(used) !== :foreign, seen)
        return Set(first.(seen))
    end
    @test tasks_used(false) == Set([current_task()])
    @test (length(tasks_used(true)) > 1) == (Threads.nthreads() > 1)
end

@testset "no closure goes to C" begin
    source = [read(joinpath(folder, file), String)
              for (folder, _, files) in walkdir(dirname(pathof(Mixwell))) for file in files]
    @test sum(count.("@cfunction", source)) == 1
    expanded = macroexpand(Mixwell, :(C.@function_pointer mw_progress_fn on_progress Progress))
    @test expanded.head === :cfunction && expanded.args[1] == Ptr{Cvoid}
end

@noinline deep_inside(call) = call == 25 && throw(DomainError(call, "mine"))

@testset "an exception comes back with its backtrace ($threaded)" for threaded in (false, true)
    sampler = Sampler(hooked_model(deep_inside; threaded); seed=1, threads=4)
    try
        pull!(sampler, 50)
        @test false
    catch exception
        @test exception === DomainError(25, "mine")
        @test contains(sprint(show, MIME"text/plain"(), current_exceptions()), "deep_inside")
    end
    @test same(pull!(sampler, 50), sample(simple_model(), 50; seed=1, warn=false))
end

@testset "tasks that share a model take turns" begin
    inside, overlaps = Threads.Atomic{Int}(0), Threads.Atomic{Int}(0)
    model = hooked_model() do call
        Threads.atomic_add!(overlaps, Threads.atomic_add!(inside, 1))
        call % 10 == 0 && GC.gc(false)
        sleep(0.001)
        Threads.atomic_sub!(inside, 1)
    end
    tasks = [Threads.@spawn logdensity(model, (; mu=3, tau=k)) for k in 1:40]
    @test fetch.(tasks) == -(1:40)
    @test overlaps[] == 0
end

@testset "text that prints and calls back, while tasks switch and collect" begin
    text = """
        functions { real twice(real x); }
        data { real a; }
        transformed data { real b = twice(twice(a)); print("b = ", b); }
        parameters { real mu; }
        model { mu ~ normal(b + twice(a), 1); }
        generated quantities { real c = twice(mu); print(mu); }"""
    function fit(a, switching)
        lines, moved = String[], Threads.Atomic{Int}(0)
        messages(line) = (switching && yield(); push!(lines, line))
        program = Program(text; threaded=true, messages)
        set_function!(program, :twice) do out, args
            thread = Threads.threadid()
            switching && rand() < 0.5 && (sleep(0.001); rand() < 0.1 && GC.gc(false))
            Threads.atomic_add!(moved, Int(thread != Threads.threadid()))
            out[1] = 2args[1][1]
        end
        draws = sample(Model(program; data=(; a)), 8; seed=1, threads=4, warn=false)
        return everything(draws), first(lines), length(lines), moved[]
    end
    expected = [fit(a, false) for a in 1:6]
    @test expected[2][2:4] == ("b = 8", 33, 0)
    @test fetch.([Threads.@spawn fit(a, true) for a in 1:6]) == expected
    @test fetch.([@async fit(a, true) for a in 1:6]) == expected
end

@testset "other tasks collect while text runs on the library's threads" begin
    sampler = Sampler(heights_model(); thin=10^9, threads=2, progress_interval=0.01,
        progress=(_...) -> yield())
    other = Threads.@spawn (sleep(0.05); GC.gc(); cancel!(sampler))
    @test stop_reason(pull!(sampler)) === :cancelled
    wait(other)
end

@testset "a callback may run a sampler of its own" begin
    inner = simple_model()
    outer = hooked_model(call -> call % 200 == 0 && sample(inner, 2; warn=false); threaded=true)
    @test same(sample(outer, 20; seed=1, warn=false), sample(inner, 20; seed=1, warn=false))
end

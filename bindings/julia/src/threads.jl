# Julia's code runs only on Julia's threads, and none of them waits inside the library for another
# that runs Julia's code. So the garbage collector, which stops them all, cannot deadlock.

# Its lock spins, so announcing a change never switches tasks.
const CHANGED = Base.GenericCondition{Threads.SpinLock}()

announce_change() = @lock CHANGED notify(CHANGED)

# Never throws, as the library's frames lie below it.
function wait_until(done::F) where {F}
    pause = 1e-6
    while !done()
        try
            if Threads.threadid() == 1
                # Ctrl-C comes to this thread. Asleep, it could hand that to some other task.
                guarded(Returns(nothing))
                yield()
                done() || Libc.systemsleep(pause)
                pause = min(2pause, 1e-3)
            else
                @lock CHANGED done() || wait(CHANGED)
            end
        catch exception
            keep_caught(exception)
        end
    end
end

# One round of the library's work.
mutable struct Round
    const task::C.mw_task_fn
    const context::Ptr{Cvoid}
    const count::Int
    @atomic claimed::Int
    @atomic finished::Int
    @atomic failure::Union{Failure,Nothing}
end

function work_on(round::Round)
    while (index = @atomic round.claimed += 1) <= round.count
        ccall(round.task, Cvoid, (Ptr{Cvoid}, Csize_t), round.context, index - 1)
        @atomicreplace round.failure nothing => take_failure()
        (@atomic round.finished += 1) == round.count && announce_change()
    end
end

# The calling task works too, so a round ends even if no helper ever finds a free thread.
function on_parallel(::Ptr{Cvoid}, task::C.mw_task_fn, context::Ptr{Cvoid}, count::Csize_t)
    round = Round(task, context, count, 0, 0, nothing)
    try
        for _ in 2:min(round.count, Threads.threadpoolsize())
            Threads.@spawn :default calling_back(() -> work_on(round))
        end
    catch exception
        keep_caught(exception)
    end
    work_on(round)
    wait_until(() -> (@atomic round.finished) == round.count)
    keep_failure(@atomic round.failure)
    return nothing
end

use_julia_threads(model::Wrapper) =
    C.mw_model_set_parallel(model, C.@function_pointer(mw_parallel_fn, on_parallel), C_NULL)

# How many callbacks of model text are open on each thread: a cache line for each possible thread.
const NESTING = Ref(zeros(Int32, 0, 0))

start_nesting() = NESTING[] = zeros(Int32, 16, typemax(Int16) + 1)

# Runs a callback of model text. The evaluator that made it keeps a thread-local stack, and the
# callback may yield to a task that evaluates text too. So these return in the reverse order.
function nested(body::F, call::Ptr{C.mw_call}=Ptr{C.mw_call}(C_NULL)) where {F}
    open, thread = NESTING[], Threads.threadid()
    depth = open[1, thread] += 1
    status = guarded(body, call)
    open[1, thread] == depth || wait_until(() -> open[1, thread] == depth)
    (open[1, thread] -= 1) > 0 && announce_change()
    return status
end

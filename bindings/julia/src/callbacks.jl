# The barrier between Julia's exceptions and the library's frames, which nothing may unwind.
#
# A callback catches what is thrown, leaves it with its task, and aborts. `calling_back` throws it
# once the library has returned. Ctrl-C is held back throughout, except inside a callback's `try`.

"""
    throw(Reject(reason = ""))

From a callback, says that the density is zero here, that a proposal or a Gibbs draw is withdrawn,
or that the derived quantities are NaN. Errors and warnings quote the reason. A log density can
also return `-Inf`, which is much quicker.
"""
struct Reject <: Exception
    reason::String
end

Reject() = Reject("")

# What the library's `user` points at.
mutable struct Callback{F,Context}
    const f::F
    const context::Context
end

# Lets a callback leave out its last argument, the `Call`.
struct IgnoresCall{F}
    f::F
end

@inline (wrapped::IgnoresCall)(arguments::Vararg{Any,N}) where {N} =
    wrapped.f(Base.front(arguments)...)

function taking_call(@nospecialize(f), @nospecialize(types::Type...))
    takes_call = !hasmethod(f, Tuple{types...}) && hasmethod(f, Tuple{types...,Call})
    return takes_call ? f : IgnoresCall(f)
end

# The object behind `user` for a function of these types, and the address of `respond` for it.
function callback_for(respond::Function, @nospecialize(f), @nospecialize(context), types::Type...)
    callback = Callback(taking_call(f, types...), context)
    # The address is compiled for the concrete type, which only a dynamic call can supply.
    return Base.inferencebarrier(with_address)(respond, callback)::Tuple{Callback,Ptr{Cvoid}}
end

# Defines `with_address` for the function `respond`, whose C type is `kind`.
macro responds(kind::Symbol, respond::Symbol)
    return esc(:(with_address(::typeof($respond), callback::T) where {T<:Callback} =
        (callback, C.@function_pointer $kind $respond T)))
end

struct Failure
    exception::Any
    backtrace::Vector
end

const FAILURE = :mixwell_failure

has_failed() = haskey(task_local_storage(), FAILURE)
take_failure() = pop!(task_local_storage(), FAILURE, nothing)::Union{Failure,Nothing}
keep_failure(::Nothing) = nothing
keep_failure(failure::Failure) = (get!(task_local_storage(), FAILURE, failure); nothing)
keep_caught(@nospecialize(exception)) = keep_failure(Failure(exception, catch_backtrace()))

@noinline function status_after(@nospecialize(exception), call::Ptr{C.mw_call})
    if exception isa Reject && call != C_NULL
        C.mw_call_set_message(call, replace(exception.reason, '\0' => ' '))
        return C.MW_REJECT
    end
    keep_caught(detached(exception))
    C.mw_call_set_message(call, "$(nameof(typeof(exception))) was thrown")
    return C.MW_ABORT
end

# Runs the body of a callback.
function guarded(body::F, call::Ptr{C.mw_call}=Ptr{C.mw_call}(C_NULL))::C.mw_status where {F}
    try
        @inline reenable_sigint(body)
        return C.MW_OK
    catch exception
        return status_after(exception, call)
    end
end

# Makes a library call that may call back. The task keeps to its thread meanwhile, because the
# library has thread-local state.
function calling_back(body::F) where {F}
    task = current_task()
    was_sticky = task.sticky
    disable_sigint() do
        task.sticky = true
        try
            return body()
        finally
            task.sticky = was_sticky
            throw_failure(take_failure())
        end
    end
end

throw_failure(::Nothing) = nothing

# The caller catches the original object. Its backtrace lies below it on the exception stack, where
# it is shown as the cause.
@noinline function throw_failure(failure::Failure)
    failure.exception isa InterruptException && throw(failure.exception)
    try
        throw(CapturedException(failure.exception, failure.backtrace))
    catch
        throw(failure.exception)
    end
end

const PHASES = Dict(C.MW_PHASE_START => :start, C.MW_PHASE_WARMUP => :warmup,
    C.MW_PHASE_SAMPLING => :sampling)

# Every run has one, if only to notice Ctrl-C.
const Progress = Callback{Any,Nothing}

Progress(@nospecialize(f)) = Progress(f, nothing)

function on_progress(progress::Progress, phase::Int32, done::UInt64, total::UInt64)
    guarded() do
        isnothing(progress.f) || progress.f(PHASES[phase], Int(done), Int(total))
    end
    return has_failed() ? C.MW_ABORT : C.MW_OK
end

progress_pointer() = C.@function_pointer mw_progress_fn on_progress Progress

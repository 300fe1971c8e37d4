"""
    Program(text; file=nothing, messages=println, threaded=false)

Text in the Stan language, read once for many data sets, or to supply functions with
[`set_function!`](@ref). Errors give the name `file`. Each line that the text prints goes to
`messages`, one at a time, or nowhere if that is `nothing`. `threaded` is as for a [`Model`](@ref).

```julia
program = Program(read("heights.stan", String); file="heights.stan")
fits = [sample(Model(program; data=(; y))) for y in data_sets]
```
"""
struct Program <: Wrapper
    handle::Handle{C.mw_program}
    threaded::Bool
end

const Messages = Callback{Any,ReentrantLock}

function on_message(messages::Messages, line::Cstring)
    has_failed() || nested(() -> @lock messages.context messages.f(unsafe_string(line)))
    return nothing
end

function Program(text::AbstractString; file=nothing, messages=println, threaded::Bool=false)
    source = String(text)
    handle = Handle(C.mw_program_new(source, c_text(file)); bytes=2^16 + 64sizeof(source))
    program = Program(handle, threaded)
    # Text without a callback may use the library's own threads.
    if !isnothing(messages) && contains(source, r"\bprint\b")
        user = adopt!(program, Messages(messages, ReentrantLock()))
        address = C.@function_pointer mw_message_fn on_message Messages
        C.mw_program_set_messages(program, address, user, C.MW_THREAD_SAFE)
    end
    return program
end

Base.show(io::IO, ::Program) = print(io, "Program(…)")

function Model(text::AbstractString; threaded::Bool=false, data=(;), seed=nothing)
    return consume(program -> Model(program; data, seed), Program(text; threaded))
end

Model(program::Program; data=(;), seed=nothing) = bind_data(program, data, Keywords(:seed => seed))

bind_data(program::Program, @nospecialize(source), keywords::Keywords) =
    consume(data -> bind_data(program, data, keywords), Data(source))

function bind_data(program::Program, data::Data, keywords::Keywords)
    with_options(keywords) do options
        calling_back() do
            pointer = C.mw_model_from_program(program, data, options)
            return Model(pointer, copy(program.handle.roots), program.threaded, data.handle.bytes)
        end
    end
end

# The arguments of a function that text calls, each as a flat vector.
struct Arguments <: AbstractVector{Reals{1,false}}
    values::Ptr{Doubles}
    sizes::Ptr{Csize_t}
    count::Int
end

Base.size(arguments::Arguments) = (arguments.count,)

@inline function Base.getindex(arguments::Arguments, i::Int)
    @boundscheck checkbounds(arguments, i)
    return reading(unsafe_load(arguments.values, i), unsafe_load(arguments.sizes, i))
end

# For each argument, the derivatives that the library wants.
struct Partials <: AbstractVector{Union{Reals{2,true},Nothing}}
    values::Ptr{Doubles}
    arguments::Arguments
    outputs::Csize_t
end

Base.size(partials::Partials) = size(partials.arguments)

@propagate_inbounds function Base.getindex(partials::Partials, i::Int)
    inputs = length(partials.arguments[i]) % Csize_t
    values = partials.values == C_NULL ? Doubles(C_NULL) : unsafe_load(partials.values, i)
    return values == C_NULL ? nothing : writing(values, partials.outputs, inputs)
end

function on_function(callback::Callback, args::Ptr{Doubles}, sizes::Ptr{Csize_t}, count::Csize_t,
    out::Doubles, m::Csize_t, partials::Ptr{Doubles}, call::CallPointer)
    nested(call) do
        arguments = Arguments(args, sizes, count)
        derivatives = callback.context isa Val{true} ? (Partials(partials, arguments, m),) : ()
        callback.f(writing(out, m), derivatives..., arguments, Call(call, partials != C_NULL))
    end
end

@responds mw_function_fn on_function

"""
    set_function!(f, program, name; sizes=nothing, gradient=false) -> program

Supplies a function that the text declares without a body, to models that are made afterwards.
`f(out, args)` stores its result in the flat vector `out`, and `args[i]` is a flat vector too. For a
result that is no scalar, `sizes` gives Stan expressions in the arguments: `"size(times), 2"`.

With `gradient=true` it is `f(out, partials, args)`. `partials[i]` is `nothing`, or a zeroed
`length(out)` × `length(args[i])` matrix to fill with derivatives. Without it, a model whose density
uses the function has no gradient.

```julia
program = Program("functions { real cube(real x); } parameters { real x; }
                   model { target += -x * cube(x); }")
set_function!(program, :cube; gradient=true) do out, partials, args
    x = args[1][1]
    out[1] = x^3
    isnothing(partials[1]) || (partials[1][1, 1] = 3x^2)
end
```
"""
function set_function!(@nospecialize(f), program::Program, name::Name;
    sizes=nothing, gradient::Bool=false)
    types = (Reals{1,true}, (gradient ? (Partials,) : ())..., Arguments)
    callback, address = callback_for(on_function, f, Val(gradient), types...)
    size_text = sizes isa Integer ? string(sizes) : c_text(sizes)
    C.mw_program_set_function(program, String(name), size_text, address, adopt!(program, callback),
        callback_flags(program.threaded, gradient))
    return program
end

"""
    Mixwell.builtins() -> Vector{Symbol}

The functions that model text can call.
"""
builtins() = Symbol.(listed(C.mw_function_name))

"""
    Mixwell.signatures(name) -> String

The signatures of one of the [`Mixwell.builtins`](@ref).
"""
signatures(name::Name) = C.mw_function_signatures(String(name))

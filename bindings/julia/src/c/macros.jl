# The notation of declarations.jl.

# The types of each function and callback: the result, then the arguments.
const SIGNATURES = Dict{Symbol,Vector{Any}}()

function read_declaration(declaration::Expr)
    call, result = declaration.args
    name, arguments... = call.args
    SIGNATURES[name] = Any[eval(result); [eval(argument.args[2]) for argument in arguments]]
    return name, arguments, result
end

to_julia(result) = result
to_julia(text::Cstring) = text == C_NULL ? nothing : unsafe_string(text)
to_julia(size::Csize_t) = size % Int

function define(declaration::Expr, slow::Bool)
    name, arguments, result = read_declaration(declaration)
    names = Symbol[argument.args[1] for argument in arguments]
    fails = :err in names
    given = filter(!=(:err), names)
    push!(ADDRESSES, C_NULL)
    options = slow && VERSION >= v"1.12" ? [:(gc_safe = true)] : []
    call = :(@ccall $(options...) $(Expr(:$, :target))($(arguments...))::$result)
    return esc(quote
        @inline function $name($(given...))
            target = address($(length(ADDRESSES)), $(QuoteNode(name)))
            $(fails ? :(err = Ref(Ptr{mw_error}(C_NULL))) : nothing)
            result = GC.@preserve $(given...) to_julia($call)
            $(fails ? :(err[] == C_NULL || throw_and_free(err[])) : nothing)
            return result
        end
    end)
end

# Defines a function that takes the same arguments, except for `err`.
macro c(declaration::Expr)
    return define(declaration, false)
end

# The same for a call that may take long. Where Julia allows it, other threads collect garbage
# meanwhile. Nothing relies on that: see threads.jl.
macro slow(declaration::Expr)
    return define(declaration, true)
end

macro callback(declaration::Expr)
    name, _, _ = read_declaration(declaration)
    return esc(:(const $name = Ptr{Cvoid}))
end

# A C pointer of the callback type `kind` to the plain function `f`, whose `user` argument is an
# object of type `User`. It is no closure: Arm has none for C.
macro function_pointer(kind::Symbol, f::Symbol, User=nothing)
    result, user, rest... = SIGNATURES[kind]
    user_type = isnothing(User) ? user : :(Ref{$User})
    return esc(:(@cfunction($f, $result, ($user_type, $(rest...)))))
end

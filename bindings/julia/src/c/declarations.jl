# What the package uses of mixwell.h, in its order. test/header.jl holds the two against each other.

const mw_status = Int32

struct mw_bytes <: Opaque end
struct mw_call <: Opaque end
struct mw_data <: Opaque end
struct mw_draws <: Opaque end
struct mw_error <: Opaque end
struct mw_likelihood <: Opaque end
struct mw_loo <: Opaque end
struct mw_model <: Opaque end
struct mw_options <: Opaque end
struct mw_program <: Opaque end
struct mw_random <: Opaque end
struct mw_sampler <: Opaque end

# Errors

@c mw_error_code(error::Ptr{mw_error})::Int32
@c mw_error_message(error::Ptr{mw_error})::Cstring
@c mw_error_free(error::Ptr{mw_error})::Cvoid
@c mw_error_name(code::Int32)::Cstring

# The library

@c mw_version()::Cstring
@c mw_instruction_set(err::Ptr{Ptr{mw_error}})::Cstring
@c mw_bytes_data(bytes::Ptr{mw_bytes})::Ptr{UInt8}
@c mw_bytes_size(bytes::Ptr{mw_bytes})::Csize_t
@c mw_bytes_free(bytes::Ptr{mw_bytes})::Cvoid

# Callbacks

const MW_OK = Int32(0)
const MW_REJECT = Int32(1)
const MW_ABORT = Int32(2)
@callback mw_log_density_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, lp::Ptr{Float64},
    grad::Ptr{Float64}, call::Ptr{mw_call})::mw_status
@callback mw_batch_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, count::Csize_t,
    lps::Ptr{Float64}, grads::Ptr{Float64}, call::Ptr{mw_call})::mw_status
@callback mw_derived_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, out::Ptr{Float64},
    m::Csize_t, call::Ptr{mw_call})::mw_status
@callback mw_proposal_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, proposal::Ptr{Float64},
    log_ratio::Ptr{Float64}, call::Ptr{mw_call})::mw_status
@callback mw_gibbs_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, out::Ptr{Float64}, m::Csize_t,
    call::Ptr{mw_call})::mw_status
@callback mw_task_fn(context::Ptr{Cvoid}, index::Csize_t)::Cvoid
@callback mw_parallel_fn(user::Ptr{Cvoid}, task::mw_task_fn, context::Ptr{Cvoid},
    count::Csize_t)::Cvoid
@c mw_call_chain(call::Ptr{mw_call})::Csize_t
@c mw_call_random(call::Ptr{mw_call})::Ptr{mw_random}
@c mw_call_set_message(call::Ptr{mw_call}, message::Cstring)::Cvoid

# Models

const MW_HAS_GRADIENT = UInt32(1)
const MW_THREAD_SAFE = UInt32(2)
@c mw_model_from_callback(declarations::Cstring, log_density::mw_log_density_fn, user::Ptr{Cvoid},
    flags::UInt32, err::Ptr{Ptr{mw_error}})::Ptr{mw_model}
@c mw_model_from_batch(declarations::Cstring, log_densities::mw_batch_fn, user::Ptr{Cvoid},
    flags::UInt32, err::Ptr{Ptr{mw_error}})::Ptr{mw_model}
@c mw_model_free(model::Ptr{mw_model})::Cvoid
@c mw_model_set_prior(model::Ptr{mw_model}, log_prior::mw_log_density_fn, user::Ptr{Cvoid},
    flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_set_derived(model::Ptr{mw_model}, declarations::Cstring, derive::mw_derived_fn,
    user::Ptr{Cvoid}, flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_add_proposal(model::Ptr{mw_model}, names::Cstring, propose::mw_proposal_fn,
    user::Ptr{Cvoid}, flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_add_gibbs(model::Ptr{mw_model}, names::Cstring, draw::mw_gibbs_fn, user::Ptr{Cvoid},
    flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_set_parallel(model::Ptr{mw_model}, run::mw_parallel_fn, user::Ptr{Cvoid},
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_size(model::Ptr{mw_model})::Csize_t
@c mw_model_element(model::Ptr{mw_model}, index::Csize_t)::Cstring
@c mw_model_dimension(model::Ptr{mw_model})::Csize_t

# Evaluating a model

const MW_ROLE_PARAMETER = Int32(0)
const MW_ROLE_PARAMETER_INT = Int32(1)
const MW_ROLE_DERIVED = Int32(2)
const MW_ROLE_DERIVED_INT = Int32(3)
@c mw_model_variable(model::Ptr{mw_model}, index::Csize_t)::Cstring
@c mw_model_variable_role(model::Ptr{mw_model}, index::Csize_t)::Int32
@c mw_model_variable_rank(model::Ptr{mw_model}, index::Csize_t)::Csize_t
@c mw_model_variable_sizes(model::Ptr{mw_model}, index::Csize_t)::Ptr{Csize_t}
const MW_AT_DECLARED = UInt32(1)
const MW_NO_JACOBIAN = UInt32(2)
const MW_PRIOR_ONLY = UInt32(4)
@slow mw_model_log_density(model::Ptr{mw_model}, points::Ptr{Float64}, count::Csize_t,
    flags::UInt32, lps::Ptr{Float64}, gradients::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_constrain(model::Ptr{mw_model}, points::Ptr{Float64}, count::Csize_t,
    values::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_model_unconstrain(model::Ptr{mw_model}, values::Ptr{Float64}, count::Csize_t,
    points::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@slow mw_model_derive(model::Ptr{mw_model}, draws::Ptr{mw_draws}, seed::Int64,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}

# Data

@c mw_data_new(err::Ptr{Ptr{mw_error}})::Ptr{mw_data}
@c mw_data_free(data::Ptr{mw_data})::Cvoid
@c mw_data_set(data::Ptr{mw_data}, name::Cstring, values::Ptr{Float64}, sizes::Ptr{Csize_t},
    rank::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_data_read_json(data::Ptr{mw_data}, text::Ptr{UInt8}, size::Csize_t,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_data_read_csv(data::Ptr{mw_data}, text::Ptr{UInt8}, size::Csize_t,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_data_read_columns(data::Ptr{mw_data}, name::Cstring, columns::Cstring, text::Ptr{UInt8},
    size::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@slow mw_data_read_file(data::Ptr{mw_data}, source::Cstring, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_data_name(data::Ptr{mw_data}, index::Csize_t)::Cstring
@c mw_data_values(data::Ptr{mw_data}, name::Cstring, count::Ptr{Csize_t},
    err::Ptr{Ptr{mw_error}})::Ptr{Float64}
@c mw_data_sizes(data::Ptr{mw_data}, name::Cstring, rank::Ptr{Csize_t},
    err::Ptr{Ptr{mw_error}})::Ptr{Csize_t}

# Models as text

@c mw_program_new(text::Cstring, file_name::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{mw_program}
@c mw_program_free(program::Ptr{mw_program})::Cvoid
@slow mw_model_from_program(program::Ptr{mw_program}, data::Ptr{mw_data}, options::Ptr{mw_options},
    err::Ptr{Ptr{mw_error}})::Ptr{mw_model}
@callback mw_function_fn(user::Ptr{Cvoid}, args::Ptr{Ptr{Float64}}, sizes::Ptr{Csize_t},
    count::Csize_t, out::Ptr{Float64}, m::Csize_t, partials::Ptr{Ptr{Float64}},
    call::Ptr{mw_call})::mw_status
@c mw_program_set_function(program::Ptr{mw_program}, name::Cstring, result_sizes::Cstring,
    callback::mw_function_fn, user::Ptr{Cvoid}, flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@callback mw_message_fn(user::Ptr{Cvoid}, message::Cstring)::Cvoid
@c mw_program_set_messages(program::Ptr{mw_program}, receive::mw_message_fn, user::Ptr{Cvoid},
    flags::UInt32, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_function_name(index::Csize_t)::Cstring
@c mw_function_signatures(name::Cstring, err::Ptr{Ptr{mw_error}})::Cstring

# Options

@c mw_options_new(err::Ptr{Ptr{mw_error}})::Ptr{mw_options}
@c mw_options_free(options::Ptr{mw_options})::Cvoid
@c mw_options_set_int(options::Ptr{mw_options}, key::Cstring, value::Int64,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_options_set_real(options::Ptr{mw_options}, key::Cstring, value::Float64,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_options_set_reals(options::Ptr{mw_options}, key::Cstring, values::Ptr{Float64},
    count::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_options_set_text(options::Ptr{mw_options}, key::Cstring, value::Cstring,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_options_set_bytes(options::Ptr{mw_options}, key::Cstring, data::Ptr{UInt8}, size::Csize_t,
    err::Ptr{Ptr{mw_error}})::Cvoid
const MW_ALL_CHAINS = typemax(Csize_t)
@c mw_options_set_init(options::Ptr{mw_options}, chain::Csize_t, name::Cstring,
    values::Ptr{Float64}, count::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_option_key(index::Csize_t)::Cstring
@c mw_option_describe(key::Cstring, field::Cstring, err::Ptr{Ptr{mw_error}})::Cstring

# Samplers

@c mw_sampler_new(model::Ptr{mw_model}, options::Ptr{mw_options},
    err::Ptr{Ptr{mw_error}})::Ptr{mw_sampler}
@c mw_sampler_free(sampler::Ptr{mw_sampler})::Cvoid
const MW_DEFAULT_DRAWS = 1000
@slow mw_sampler_pull(sampler::Ptr{mw_sampler}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@slow mw_sampler_pull_until(sampler::Ptr{mw_sampler}, ess::Float64, rhat::Float64, most::Csize_t,
    seconds::Float64, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@slow mw_sampler_warm_up(sampler::Ptr{mw_sampler}, iterations::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_sampler_ready(sampler::Ptr{mw_sampler})::Csize_t
@c mw_sampler_cancel(sampler::Ptr{mw_sampler})::Cvoid
const MW_PHASE_START = Int32(0)
const MW_PHASE_WARMUP = Int32(1)
const MW_PHASE_SAMPLING = Int32(2)
@callback mw_progress_fn(user::Ptr{Cvoid}, phase::Int32, done::UInt64, total::UInt64)::mw_status
@c mw_sampler_set_progress(sampler::Ptr{mw_sampler}, progress::mw_progress_fn, user::Ptr{Cvoid},
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_sampler_ask(sampler::Ptr{mw_sampler}, count::Csize_t, chains::Ptr{Csize_t},
    points::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Csize_t
@c mw_sampler_tell(sampler::Ptr{mw_sampler}, count::Csize_t, chains::Ptr{Csize_t},
    lps::Ptr{Float64}, gradients::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_sampler_name(sampler::Ptr{mw_sampler})::Cstring
@c mw_sampler_chains(sampler::Ptr{mw_sampler})::Csize_t
@c mw_sampler_seed(sampler::Ptr{mw_sampler})::Int64
@c mw_sampler_statistic(sampler::Ptr{mw_sampler}, chain::Csize_t, name::Cstring,
    err::Ptr{Ptr{mw_error}})::Float64
@c mw_sampler_inverse_metric(sampler::Ptr{mw_sampler}, chain::Csize_t, out::Ptr{Float64},
    count::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_sampler_save(sampler::Ptr{mw_sampler}, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}
@c mw_sampler_load(model::Ptr{mw_model}, options::Ptr{mw_options}, data::Ptr{UInt8}, size::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_sampler}
@c mw_sampler_warm_start(sampler::Ptr{mw_sampler}, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}

# Approximations

@slow mw_model_optimize(model::Ptr{mw_model}, options::Ptr{mw_options}, progress::mw_progress_fn,
    user::Ptr{Cvoid}, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@slow mw_model_laplace(model::Ptr{mw_model}, count::Csize_t, options::Ptr{mw_options},
    progress::mw_progress_fn, user::Ptr{Cvoid}, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@slow mw_model_pathfinder(model::Ptr{mw_model}, count::Csize_t, options::Ptr{mw_options},
    progress::mw_progress_fn, user::Ptr{Cvoid}, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}

# Draws

@c mw_draws_from_array(values::Ptr{Float64}, count::Csize_t, chains::Csize_t, names::Ptr{Cstring},
    columns::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_free(draws::Ptr{mw_draws})::Cvoid
@c mw_draws_count(draws::Ptr{mw_draws})::Csize_t
@c mw_draws_chains(draws::Ptr{mw_draws})::Csize_t
@c mw_draws_columns(draws::Ptr{mw_draws})::Csize_t
@c mw_draws_name(draws::Ptr{mw_draws}, column::Csize_t)::Cstring
@c mw_draws_variable(draws::Ptr{mw_draws}, index::Csize_t)::Cstring
@c mw_draws_sizes(draws::Ptr{mw_draws}, name::Cstring, rank::Ptr{Csize_t},
    err::Ptr{Ptr{mw_error}})::Ptr{Csize_t}
@c mw_draws_values(draws::Ptr{mw_draws}, name::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{Float64}
@c mw_draws_stop_reason(draws::Ptr{mw_draws})::Int32
@c mw_stop_name(reason::Int32)::Cstring
@c mw_draws_warmup(draws::Ptr{mw_draws}, chain::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_join(parts::Ptr{Ptr{mw_draws}}, count::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_join_chains(parts::Ptr{Ptr{mw_draws}}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_slice(draws::Ptr{mw_draws}, first::Csize_t, stop::Csize_t, step::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_select_chains(draws::Ptr{mw_draws}, chains::Ptr{Csize_t}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_select(draws::Ptr{mw_draws}, names::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@c mw_draws_save(draws::Ptr{mw_draws}, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}
@c mw_draws_load(data::Ptr{UInt8}, size::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
const MW_CSV_HEAD = UInt32(1)
const MW_CSV_ROWS = UInt32(2)
const MW_CSV_END = UInt32(4)
@c mw_draws_to_csv(draws::Ptr{mw_draws}, chain::Csize_t, parts::UInt32, total::Csize_t,
    sampler::Ptr{mw_sampler}, model_name::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}
@c mw_draws_from_csv(text::Ptr{UInt8}, size::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}
@slow mw_draws_from_csv_files(paths::Ptr{Cstring}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_draws}

# Diagnostics

@c mw_draws_statistic(draws::Ptr{mw_draws}, name::Cstring, statistic::Cstring,
    err::Ptr{Ptr{mw_error}})::Float64
@slow mw_draws_summary(draws::Ptr{mw_draws}, statistics::Ptr{Cstring}, count::Csize_t,
    out::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_statistic_name(index::Csize_t)::Cstring
const MW_TABLE_ALL_ELEMENTS = UInt32(1)
@slow mw_draws_table(draws::Ptr{mw_draws}, flags::UInt32, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}
@slow mw_draws_report(draws::Ptr{mw_draws}, title::Cstring, names::Cstring, predictive::Cstring,
    observed::Ptr{Float64}, n::Csize_t, err::Ptr{Ptr{mw_error}})::Ptr{mw_bytes}
@c mw_draws_undefined_reason(draws::Ptr{mw_draws}, name::Cstring, err::Ptr{Ptr{mw_error}})::Cstring
@c mw_draws_autocorrelation(draws::Ptr{mw_draws}, name::Cstring, out::Ptr{Float64}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_draws_diagnostic(draws::Ptr{mw_draws}, chain::Csize_t, diagnostic::Cstring,
    err::Ptr{Ptr{mw_error}})::Float64
@c mw_warning_name(code::Int32)::Cstring
@slow mw_draws_warning_count(draws::Ptr{mw_draws})::Csize_t
@c mw_draws_warning(draws::Ptr{mw_draws}, index::Csize_t)::Cstring
@c mw_draws_warning_code(draws::Ptr{mw_draws}, index::Csize_t)::Int32
@c mw_draws_warning_variable(draws::Ptr{mw_draws}, index::Csize_t)::Cstring

# Comparing models

@slow mw_loo_new(draws::Ptr{mw_draws}, name::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{mw_loo}
@c mw_loo_free(loo::Ptr{mw_loo})::Cvoid
@c mw_loo_size(loo::Ptr{mw_loo})::Csize_t
@c mw_loo_estimate(loo::Ptr{mw_loo}, name::Cstring, err::Ptr{Ptr{mw_error}})::Float64
@c mw_loo_pointwise(loo::Ptr{mw_loo}, name::Cstring, err::Ptr{Ptr{mw_error}})::Ptr{Float64}
@c mw_loo_warning(loo::Ptr{mw_loo})::Cstring
@c mw_loo_compare(models::Ptr{Ptr{mw_loo}}, count::Csize_t, elpd_diff::Ptr{Float64},
    se_diff::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid

# SIMD log-likelihoods

@c mw_family_name(index::Csize_t)::Cstring
@c mw_family_argument(family::Cstring, index::Csize_t)::Cstring
@c mw_likelihood_new(family::Cstring, name::Cstring, y::Ptr{Float64}, n::Csize_t,
    fixed::Ptr{Ptr{Float64}}, fixed_sizes::Ptr{Csize_t},
    err::Ptr{Ptr{mw_error}})::Ptr{mw_likelihood}
@c mw_likelihood_mixture(components::Ptr{Ptr{mw_likelihood}}, count::Csize_t,
    err::Ptr{Ptr{mw_error}})::Ptr{mw_likelihood}
@c mw_likelihood_free(likelihood::Ptr{mw_likelihood})::Cvoid
@c mw_likelihood_size(likelihood::Ptr{mw_likelihood})::Csize_t
@c mw_likelihood_arguments(likelihood::Ptr{mw_likelihood})::Csize_t
@c mw_likelihood_evaluate(likelihood::Ptr{mw_likelihood}, args::Ptr{Ptr{Float64}},
    sizes::Ptr{Csize_t}, partials::Ptr{Ptr{Float64}}, err::Ptr{Ptr{mw_error}})::Float64
@c mw_likelihood_pointwise(likelihood::Ptr{mw_likelihood}, args::Ptr{Ptr{Float64}},
    sizes::Ptr{Csize_t}, out::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_likelihood_membership(likelihood::Ptr{mw_likelihood}, args::Ptr{Ptr{Float64}},
    sizes::Ptr{Csize_t}, out::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_likelihood_simulate(likelihood::Ptr{mw_likelihood}, random::Ptr{mw_random},
    args::Ptr{Ptr{Float64}}, sizes::Ptr{Csize_t}, out::Ptr{Float64}, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_family_log_density(family::Cstring, args::Ptr{Ptr{Float64}}, sizes::Ptr{Csize_t},
    partials::Ptr{Ptr{Float64}}, err::Ptr{Ptr{mw_error}})::Float64

# Random numbers

@c mw_random_new(seed::Int64, stream::UInt64, err::Ptr{Ptr{mw_error}})::Ptr{mw_random}
@c mw_random_free(random::Ptr{mw_random})::Cvoid
@c mw_random_uniform(random::Ptr{mw_random})::Float64
@c mw_random_normal(random::Ptr{mw_random})::Float64
@c mw_random_draw(random::Ptr{mw_random}, family::Cstring, args::Ptr{Ptr{Float64}},
    sizes::Ptr{Csize_t}, out::Ptr{Float64}, n::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid

# Direct sampling in one dimension

@callback mw_curve_fn(user::Ptr{Cvoid}, x::Ptr{Float64}, n::Csize_t, out::Ptr{Float64},
    call::Ptr{mw_call})::mw_status
@c mw_random_inverse(random::Ptr{mw_random}, kind::Cstring, curve::mw_curve_fn, user::Ptr{Cvoid},
    lower::Float64, upper::Float64, out::Ptr{Float64}, n::Csize_t, err::Ptr{Ptr{mw_error}})::Cvoid
@c mw_random_rejection(random::Ptr{mw_random}, log_density::mw_curve_fn, log_envelope::mw_curve_fn,
    propose::mw_curve_fn, user::Ptr{Cvoid}, out::Ptr{Float64}, n::Csize_t,
    err::Ptr{Ptr{mw_error}})::Float64

// Translated from mixwell.h by tests/header.rs. Do not edit.

use core::ffi::{c_char, c_void};
use core::marker::{PhantomData, PhantomPinned};

type Opaque = PhantomData<(*mut u8, PhantomPinned)>;

#[repr(C)]
pub struct mw_bytes {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_call {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_data {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_draws {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_error {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_likelihood {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_loo {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_model {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_options {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_program {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_random {
    _opaque: [u8; 0],
    _marker: Opaque,
}
#[repr(C)]
pub struct mw_sampler {
    _opaque: [u8; 0],
    _marker: Opaque,
}
pub type mw_status = i32;
pub type mw_log_density_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        lp: *mut f64,
        grad: *mut f64,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_batch_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        count: usize,
        lps: *mut f64,
        grads: *mut f64,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_derived_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        out: *mut f64,
        m: usize,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_proposal_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        proposal: *mut f64,
        log_ratio: *mut f64,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_gibbs_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        out: *mut f64,
        m: usize,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;
pub type mw_task_fn = Option<unsafe extern "C" fn(context: *mut c_void, index: usize)>;
pub type mw_parallel_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, task: mw_task_fn, context: *mut c_void, count: usize),
>;
pub type mw_function_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        args: *const *const f64,
        sizes: *const usize,
        count: usize,
        out: *mut f64,
        m: usize,
        partials: *const *mut f64,
        call: *mut mw_call,
    ) -> mw_status,
>;
pub type mw_message_fn = Option<unsafe extern "C" fn(user: *mut c_void, message: *const c_char)>;
pub type mw_progress_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, phase: i32, done: u64, total: u64) -> mw_status>;
pub type mw_curve_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        x: *const f64,
        n: usize,
        out: *mut f64,
        call: *mut mw_call,
    ) -> mw_status,
>;

pub const MW_ERROR_ARGUMENT: i32 = 1;
pub const MW_ERROR_DECLARATION: i32 = 2;
pub const MW_ERROR_OPTION: i32 = 3;
pub const MW_ERROR_DATA: i32 = 4;
pub const MW_ERROR_START: i32 = 5;
pub const MW_ERROR_DENSITY: i32 = 6;
pub const MW_ERROR_IMPROPER: i32 = 7;
pub const MW_ERROR_BYTES: i32 = 8;
pub const MW_ERROR_STATE: i32 = 9;
pub const MW_ERROR_MEMORY: i32 = 10;
pub const MW_ERROR_SYSTEM: i32 = 11;
pub const MW_ERROR_PROGRAM: i32 = 12;
pub const MW_ERROR_FILE: i32 = 13;
pub const MW_OK: i32 = 0;
pub const MW_REJECT: i32 = 1;
pub const MW_ABORT: i32 = 2;
pub const MW_HAS_GRADIENT: u32 = 1;
pub const MW_THREAD_SAFE: u32 = 2;
pub const MW_ROLE_PARAMETER: i32 = 0;
pub const MW_ROLE_PARAMETER_INT: i32 = 1;
pub const MW_ROLE_DERIVED: i32 = 2;
pub const MW_ROLE_DERIVED_INT: i32 = 3;
pub const MW_AT_DECLARED: u32 = 1;
pub const MW_NO_JACOBIAN: u32 = 2;
pub const MW_PRIOR_ONLY: u32 = 4;
pub const MW_ALL_CHAINS: usize = usize::MAX;
pub const MW_DEFAULT_DRAWS: i32 = 1000;
pub const MW_PHASE_START: i32 = 0;
pub const MW_PHASE_WARMUP: i32 = 1;
pub const MW_PHASE_SAMPLING: i32 = 2;
pub const MW_STOP_DONE: i32 = 0;
pub const MW_STOP_CANCELLED: i32 = 1;
pub const MW_STOP_ABORTED: i32 = 2;
pub const MW_STOP_WAITING: i32 = 3;
pub const MW_STOP_DRAW_LIMIT: i32 = 4;
pub const MW_STOP_TIME_LIMIT: i32 = 5;
pub const MW_CSV_HEAD: u32 = 1;
pub const MW_CSV_ROWS: u32 = 2;
pub const MW_CSV_END: u32 = 4;
pub const MW_CSV_ALL: u32 = 7;
pub const MW_TABLE_ALL_ELEMENTS: u32 = 1;
pub const MW_WARNING_STOPPED: i32 = 1;
pub const MW_WARNING_GRADIENT: i32 = 2;
pub const MW_WARNING_NAN: i32 = 3;
pub const MW_WARNING_WARMUP: i32 = 4;
pub const MW_WARNING_IMPROPER: i32 = 5;
pub const MW_WARNING_DIVERGENCES: i32 = 6;
pub const MW_WARNING_TREE_DEPTH: i32 = 7;
pub const MW_WARNING_EBFMI: i32 = 8;
pub const MW_WARNING_ACCEPTANCE: i32 = 9;
pub const MW_WARNING_STUCK: i32 = 10;
pub const MW_WARNING_NOT_FINITE: i32 = 11;
pub const MW_WARNING_RHAT: i32 = 12;
pub const MW_WARNING_ESS: i32 = 13;
pub const MW_WARNING_WARMUP_DRAWS: i32 = 14;
pub const MW_WARNING_UNCHECKED: i32 = 15;
pub const MW_WARNING_BOUND: i32 = 16;
pub const MW_WARNING_PARETO_K: i32 = 17;
pub const MW_WARNING_MODE: i32 = 18;

unsafe extern "C" {
    pub fn mw_error_code(error: *const mw_error) -> i32;
    pub fn mw_error_message(error: *const mw_error) -> *const c_char;
    pub fn mw_error_free(error: *mut mw_error);
    pub fn mw_error_name(code: i32) -> *const c_char;
    pub fn mw_version() -> *const c_char;
    pub fn mw_instruction_set(err: *mut *mut mw_error) -> *const c_char;
    pub fn mw_bytes_data(bytes: *const mw_bytes) -> *const u8;
    pub fn mw_bytes_size(bytes: *const mw_bytes) -> usize;
    pub fn mw_bytes_free(bytes: *mut mw_bytes);
    pub fn mw_call_chain(call: *const mw_call) -> usize;
    pub fn mw_call_random(call: *mut mw_call) -> *mut mw_random;
    pub fn mw_call_set_message(call: *mut mw_call, message: *const c_char);
    pub fn mw_model_from_callback(
        declarations: *const c_char,
        log_density: mw_log_density_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    ) -> *mut mw_model;
    pub fn mw_model_from_batch(
        declarations: *const c_char,
        log_densities: mw_batch_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    ) -> *mut mw_model;
    pub fn mw_model_free(model: *mut mw_model);
    pub fn mw_model_set_prior(
        model: *mut mw_model,
        log_prior: mw_log_density_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_set_derived(
        model: *mut mw_model,
        declarations: *const c_char,
        derive: mw_derived_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_add_proposal(
        model: *mut mw_model,
        names: *const c_char,
        propose: mw_proposal_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_add_gibbs(
        model: *mut mw_model,
        names: *const c_char,
        draw: mw_gibbs_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_set_parallel(
        model: *mut mw_model,
        run: mw_parallel_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_on_release(
        model: *mut mw_model,
        release: mw_release_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_size(model: *const mw_model) -> usize;
    pub fn mw_model_element(model: *const mw_model, index: usize) -> *const c_char;
    pub fn mw_model_dimension(model: *const mw_model) -> usize;
    pub fn mw_model_variable(model: *const mw_model, index: usize) -> *const c_char;
    pub fn mw_model_variable_role(model: *const mw_model, index: usize) -> i32;
    pub fn mw_model_variable_rank(model: *const mw_model, index: usize) -> usize;
    pub fn mw_model_variable_sizes(model: *const mw_model, index: usize) -> *const usize;
    pub fn mw_model_log_density(
        model: *const mw_model,
        points: *const f64,
        count: usize,
        flags: u32,
        lps: *mut f64,
        gradients: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_constrain(
        model: *const mw_model,
        points: *const f64,
        count: usize,
        values: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_unconstrain(
        model: *const mw_model,
        values: *const f64,
        count: usize,
        points: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_model_derive(
        model: *const mw_model,
        draws: *const mw_draws,
        seed: i64,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_data_new(err: *mut *mut mw_error) -> *mut mw_data;
    pub fn mw_data_free(data: *mut mw_data);
    pub fn mw_data_set(
        data: *mut mw_data,
        name: *const c_char,
        values: *const f64,
        sizes: *const usize,
        rank: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_data_read_json(
        data: *mut mw_data,
        text: *const c_char,
        size: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_data_read_csv(
        data: *mut mw_data,
        text: *const c_char,
        size: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_data_read_columns(
        data: *mut mw_data,
        name: *const c_char,
        columns: *const c_char,
        text: *const c_char,
        size: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_data_read_file(data: *mut mw_data, source: *const c_char, err: *mut *mut mw_error);
    pub fn mw_data_name(data: *const mw_data, index: usize) -> *const c_char;
    pub fn mw_data_values(
        data: *const mw_data,
        name: *const c_char,
        count: *mut usize,
        err: *mut *mut mw_error,
    ) -> *const f64;
    pub fn mw_data_sizes(
        data: *const mw_data,
        name: *const c_char,
        rank: *mut usize,
        err: *mut *mut mw_error,
    ) -> *const usize;
    pub fn mw_model_from_text(
        text: *const c_char,
        data: *const mw_data,
        err: *mut *mut mw_error,
    ) -> *mut mw_model;
    pub fn mw_program_new(
        text: *const c_char,
        file_name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *mut mw_program;
    pub fn mw_program_free(program: *mut mw_program);
    pub fn mw_model_from_program(
        program: *const mw_program,
        data: *const mw_data,
        options: *const mw_options,
        err: *mut *mut mw_error,
    ) -> *mut mw_model;
    pub fn mw_program_set_function(
        program: *mut mw_program,
        name: *const c_char,
        result_sizes: *const c_char,
        function: mw_function_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_program_set_messages(
        program: *mut mw_program,
        receive: mw_message_fn,
        user: *mut c_void,
        flags: u32,
        err: *mut *mut mw_error,
    );
    pub fn mw_program_on_release(
        program: *mut mw_program,
        release: mw_release_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    );
    pub fn mw_function_name(index: usize) -> *const c_char;
    pub fn mw_function_signatures(name: *const c_char, err: *mut *mut mw_error) -> *const c_char;
    pub fn mw_options_new(err: *mut *mut mw_error) -> *mut mw_options;
    pub fn mw_options_free(options: *mut mw_options);
    pub fn mw_options_set_int(
        options: *mut mw_options,
        key: *const c_char,
        value: i64,
        err: *mut *mut mw_error,
    );
    pub fn mw_options_set_real(
        options: *mut mw_options,
        key: *const c_char,
        value: f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_options_set_reals(
        options: *mut mw_options,
        key: *const c_char,
        values: *const f64,
        count: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_options_set_text(
        options: *mut mw_options,
        key: *const c_char,
        value: *const c_char,
        err: *mut *mut mw_error,
    );
    pub fn mw_options_set_bytes(
        options: *mut mw_options,
        key: *const c_char,
        data: *const u8,
        size: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_options_set_init(
        options: *mut mw_options,
        chain: usize,
        name: *const c_char,
        values: *const f64,
        count: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_option_key(index: usize) -> *const c_char;
    pub fn mw_option_describe(
        key: *const c_char,
        field: *const c_char,
        err: *mut *mut mw_error,
    ) -> *const c_char;
    pub fn mw_sampler_new(
        model: *const mw_model,
        options: *const mw_options,
        err: *mut *mut mw_error,
    ) -> *mut mw_sampler;
    pub fn mw_sampler_free(sampler: *mut mw_sampler);
    pub fn mw_sampler_pull(
        sampler: *mut mw_sampler,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_sampler_pull_until(
        sampler: *mut mw_sampler,
        ess: f64,
        rhat: f64,
        most: usize,
        seconds: f64,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_sampler_warm_up(
        sampler: *mut mw_sampler,
        iterations: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_sampler_ready(sampler: *const mw_sampler) -> usize;
    pub fn mw_sampler_cancel(sampler: *mut mw_sampler);
    pub fn mw_sampler_set_progress(
        sampler: *mut mw_sampler,
        progress: mw_progress_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    );
    pub fn mw_sampler_ask(
        sampler: *mut mw_sampler,
        count: usize,
        chains: *mut usize,
        points: *mut f64,
        err: *mut *mut mw_error,
    ) -> usize;
    pub fn mw_sampler_tell(
        sampler: *mut mw_sampler,
        count: usize,
        chains: *const usize,
        lps: *const f64,
        gradients: *const f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_sampler_name(sampler: *const mw_sampler) -> *const c_char;
    pub fn mw_sampler_chains(sampler: *const mw_sampler) -> usize;
    pub fn mw_sampler_seed(sampler: *const mw_sampler) -> i64;
    pub fn mw_sampler_statistic(
        sampler: *const mw_sampler,
        chain: usize,
        name: *const c_char,
        err: *mut *mut mw_error,
    ) -> f64;
    pub fn mw_sampler_inverse_metric(
        sampler: *const mw_sampler,
        chain: usize,
        out: *mut f64,
        count: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_sampler_save(sampler: *const mw_sampler, err: *mut *mut mw_error) -> *mut mw_bytes;
    pub fn mw_sampler_load(
        model: *const mw_model,
        options: *const mw_options,
        data: *const u8,
        size: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_sampler;
    pub fn mw_sampler_warm_start(
        sampler: *const mw_sampler,
        err: *mut *mut mw_error,
    ) -> *mut mw_bytes;
    pub fn mw_model_optimize(
        model: *const mw_model,
        options: *const mw_options,
        progress: mw_progress_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_model_laplace(
        model: *const mw_model,
        count: usize,
        options: *const mw_options,
        progress: mw_progress_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_model_pathfinder(
        model: *const mw_model,
        count: usize,
        options: *const mw_options,
        progress: mw_progress_fn,
        user: *mut c_void,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_from_array(
        values: *const f64,
        count: usize,
        chains: usize,
        names: *const *const c_char,
        columns: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_free(draws: *mut mw_draws);
    pub fn mw_draws_count(draws: *const mw_draws) -> usize;
    pub fn mw_draws_chains(draws: *const mw_draws) -> usize;
    pub fn mw_draws_columns(draws: *const mw_draws) -> usize;
    pub fn mw_draws_name(draws: *const mw_draws, column: usize) -> *const c_char;
    pub fn mw_draws_variable(draws: *const mw_draws, index: usize) -> *const c_char;
    pub fn mw_draws_sizes(
        draws: *const mw_draws,
        name: *const c_char,
        rank: *mut usize,
        err: *mut *mut mw_error,
    ) -> *const usize;
    pub fn mw_draws_values(
        draws: *const mw_draws,
        name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *const f64;
    pub fn mw_draws_stop_reason(draws: *const mw_draws) -> i32;
    pub fn mw_stop_name(reason: i32) -> *const c_char;
    pub fn mw_draws_warmup(
        draws: *const mw_draws,
        chain: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_join(
        parts: *const *const mw_draws,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_join_chains(
        parts: *const *const mw_draws,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_slice(
        draws: *const mw_draws,
        first: usize,
        end: usize,
        step: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_select_chains(
        draws: *const mw_draws,
        chains: *const usize,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_select(
        draws: *const mw_draws,
        names: *const c_char,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_save(draws: *const mw_draws, err: *mut *mut mw_error) -> *mut mw_bytes;
    pub fn mw_draws_load(data: *const u8, size: usize, err: *mut *mut mw_error) -> *mut mw_draws;
    pub fn mw_draws_to_csv(
        draws: *const mw_draws,
        chain: usize,
        parts: u32,
        total: usize,
        sampler: *const mw_sampler,
        model_name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *mut mw_bytes;
    pub fn mw_draws_from_csv(
        text: *const c_char,
        size: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_from_csv_files(
        paths: *const *const c_char,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_draws;
    pub fn mw_draws_statistic(
        draws: *const mw_draws,
        name: *const c_char,
        statistic: *const c_char,
        err: *mut *mut mw_error,
    ) -> f64;
    pub fn mw_draws_summary(
        draws: *const mw_draws,
        statistics: *const *const c_char,
        count: usize,
        out: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_statistic_name(index: usize) -> *const c_char;
    pub fn mw_draws_table(
        draws: *const mw_draws,
        flags: u32,
        err: *mut *mut mw_error,
    ) -> *mut mw_bytes;
    pub fn mw_draws_report(
        draws: *const mw_draws,
        title: *const c_char,
        names: *const c_char,
        predictive: *const c_char,
        observed: *const f64,
        n: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_bytes;
    pub fn mw_draws_undefined_reason(
        draws: *const mw_draws,
        name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *const c_char;
    pub fn mw_draws_autocorrelation(
        draws: *const mw_draws,
        name: *const c_char,
        out: *mut f64,
        count: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_draws_diagnostic(
        draws: *const mw_draws,
        chain: usize,
        diagnostic: *const c_char,
        err: *mut *mut mw_error,
    ) -> f64;
    pub fn mw_warning_name(code: i32) -> *const c_char;
    pub fn mw_draws_warning_count(draws: *const mw_draws) -> usize;
    pub fn mw_draws_warning(draws: *const mw_draws, index: usize) -> *const c_char;
    pub fn mw_draws_warning_code(draws: *const mw_draws, index: usize) -> i32;
    pub fn mw_draws_warning_variable(draws: *const mw_draws, index: usize) -> *const c_char;
    pub fn mw_loo_new(
        draws: *const mw_draws,
        name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *mut mw_loo;
    pub fn mw_loo_free(loo: *mut mw_loo);
    pub fn mw_loo_size(loo: *const mw_loo) -> usize;
    pub fn mw_loo_estimate(loo: *const mw_loo, name: *const c_char, err: *mut *mut mw_error)
    -> f64;
    pub fn mw_loo_pointwise(
        loo: *const mw_loo,
        name: *const c_char,
        err: *mut *mut mw_error,
    ) -> *const f64;
    pub fn mw_loo_warning(loo: *const mw_loo) -> *const c_char;
    pub fn mw_loo_compare(
        models: *const *const mw_loo,
        count: usize,
        elpd_diff: *mut f64,
        se_diff: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_family_name(index: usize) -> *const c_char;
    pub fn mw_family_argument(family: *const c_char, index: usize) -> *const c_char;
    pub fn mw_likelihood_new(
        family: *const c_char,
        name: *const c_char,
        y: *const f64,
        n: usize,
        fixed: *const *const f64,
        fixed_sizes: *const usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_likelihood;
    pub fn mw_likelihood_mixture(
        components: *const *const mw_likelihood,
        count: usize,
        err: *mut *mut mw_error,
    ) -> *mut mw_likelihood;
    pub fn mw_likelihood_free(likelihood: *mut mw_likelihood);
    pub fn mw_likelihood_size(likelihood: *const mw_likelihood) -> usize;
    pub fn mw_likelihood_arguments(likelihood: *const mw_likelihood) -> usize;
    pub fn mw_likelihood_evaluate(
        likelihood: *const mw_likelihood,
        args: *const *const f64,
        sizes: *const usize,
        partials: *const *mut f64,
        err: *mut *mut mw_error,
    ) -> f64;
    pub fn mw_likelihood_pointwise(
        likelihood: *const mw_likelihood,
        args: *const *const f64,
        sizes: *const usize,
        out: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_likelihood_membership(
        likelihood: *const mw_likelihood,
        args: *const *const f64,
        sizes: *const usize,
        out: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_likelihood_simulate(
        likelihood: *const mw_likelihood,
        random: *mut mw_random,
        args: *const *const f64,
        sizes: *const usize,
        out: *mut f64,
        err: *mut *mut mw_error,
    );
    pub fn mw_family_log_density(
        family: *const c_char,
        args: *const *const f64,
        sizes: *const usize,
        partials: *const *mut f64,
        err: *mut *mut mw_error,
    ) -> f64;
    pub fn mw_random_new(seed: i64, stream: u64, err: *mut *mut mw_error) -> *mut mw_random;
    pub fn mw_random_free(random: *mut mw_random);
    pub fn mw_random_uniform(random: *mut mw_random) -> f64;
    pub fn mw_random_normal(random: *mut mw_random) -> f64;
    pub fn mw_random_draw(
        random: *mut mw_random,
        family: *const c_char,
        args: *const *const f64,
        sizes: *const usize,
        out: *mut f64,
        n: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_random_inverse(
        random: *mut mw_random,
        kind: *const c_char,
        curve: mw_curve_fn,
        user: *mut c_void,
        lower: f64,
        upper: f64,
        out: *mut f64,
        n: usize,
        err: *mut *mut mw_error,
    );
    pub fn mw_random_rejection(
        random: *mut mw_random,
        log_density: mw_curve_fn,
        log_envelope: mw_curve_fn,
        propose: mw_curve_fn,
        user: *mut c_void,
        out: *mut f64,
        n: usize,
        err: *mut *mut mw_error,
    ) -> f64;
}

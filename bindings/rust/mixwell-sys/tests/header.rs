//! Holds both crates against `mixwell.h`. The header keeps to so few of C's forms that translating
//! it takes no C parser, and any other form fails the test.

use std::collections::HashSet;
use std::{env, fs};

const HEADER: &str = include_str!("../vendor/include/mixwell.h");
const GENERATED: &str = "src/generated.rs";

const PRELUDE: &str = "// Translated from mixwell.h by tests/header.rs. Do not edit.

use core::ffi::{c_char, c_void};
use core::marker::{PhantomData, PhantomPinned};

type Opaque = PhantomData<(*mut u8, PhantomPinned)>;
";

/// What the safe crate has no use for, and why.
const NOT_NEEDED: [(&str, &str); 3] = [
    ("mw_model_on_release", "Rust drops the callbacks itself, so that a drop may panic"),
    ("mw_program_on_release", "likewise"),
    ("mw_model_from_text", "it is a program without callbacks, bound to data"),
];

fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    let first = parts.next();
    let rest = parts.map(|part| part.split_once("*/").unwrap().1);
    first.into_iter().chain(rest).collect()
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// "x" and "*const f64" for "const double *x".
fn name_and_type(declaration: &str) -> (&str, String) {
    let declaration = declaration.trim();
    let (c_type, name) = declaration.split_at(declaration.trim_end_matches(is_word).len());
    let (mut rust, mut constant) = (String::new(), false);
    for token in c_type.replace('*', " * ").split_whitespace() {
        if token == "const" {
            constant = true;
            continue;
        }
        rust = match token {
            "*" if std::mem::take(&mut constant) => format!("*const {rust}"),
            "*" => format!("*mut {rust}"),
            "void" | "char" => format!("c_{token}"),
            "double" => "f64".into(),
            "size_t" => "usize".into(),
            "uint8_t" | "uint32_t" | "uint64_t" => token.replace("int", "").replace("_t", ""),
            "int32_t" | "int64_t" => token.replace("nt", "").replace("_t", ""),
            _ if token.starts_with("mw_") => token.into(),
            _ => panic!("unknown type {token:?} in {declaration:?}"),
        };
    }
    (name, rust)
}

/// The name and the Rust signature of "double f(int32_t x)".
fn function(prototype: &str) -> (&str, String) {
    let (head, list) = prototype.strip_suffix(')').unwrap().split_once('(').unwrap();
    let (name, result) = name_and_type(head);
    let parameters = list.split(',').filter(|&parameter| parameter != "void").map(name_and_type);
    let parameters: Vec<_> = parameters.map(|(name, rust)| format!("{name}: {rust}")).collect();
    let result = if result == "c_void" { String::new() } else { format!(" -> {result}") };
    (name, format!("({}){result}", parameters.join(", ")))
}

fn type_definition(definition: &str) -> String {
    if let Some(names) = definition.strip_prefix("struct ") {
        let (_, name) = names.split_once(' ').unwrap();
        format!("#[repr(C)] pub struct {name} {{ _opaque: [u8; 0], _marker: Opaque }}\n")
    } else if definition.contains("(*") {
        let prototype = definition.replace("(*", "").replace(")(", "(");
        let (name, signature) = function(&prototype);
        format!("pub type {name} = Option<unsafe extern \"C\" fn{signature}>;\n")
    } else {
        let (name, rust) = name_and_type(definition);
        format!("pub type {name} = {rust};\n")
    }
}

fn constant(definition: &str) -> String {
    let (name, value) = definition.split_once(' ').unwrap();
    let (rust, value) = match value.trim() {
        "((size_t)-1)" => ("usize", "usize::MAX"),
        value => value.strip_suffix('u').map_or(("i32", value), |value| ("u32", value)),
    };
    format!("pub const {name}: {rust} = {value};\n")
}

fn translated_header() -> String {
    let header = without_comments(HEADER);
    let (_, body) = header.split_once("extern \"C\" {\n#endif").unwrap();
    let (body, _) = body.rsplit_once("#ifdef __cplusplus").unwrap();
    let (directives, code): (Vec<_>, Vec<_>) = body.lines().partition(|line| line.starts_with('#'));
    let definitions = directives.iter().map(|line| line.strip_prefix("#define ").unwrap());
    let constants: String = definitions.map(constant).collect();
    let (mut types, mut functions) = (String::new(), String::new());
    for statement in code.join(" ").trim().split_terminator(';').map(str::trim) {
        match statement.split_once(' ').unwrap() {
            ("typedef", definition) => types += &type_definition(definition),
            ("MW_API", prototype) => {
                let (name, signature) = function(prototype);
                functions += &format!("pub fn {name}{signature};\n");
            }
            _ => panic!("unknown form {statement:?}"),
        }
    }
    format!("{PRELUDE}\n{types}\n{constants}\nunsafe extern \"C\" {{\n{functions}}}\n")
}

/// The same for any layout that rustfmt gives the code.
fn squeezed(code: &str) -> String {
    let code: String = code.split_whitespace().collect();
    code.replace(",)", ")").replace(",}", "}").replace(",>", ">")
}

#[test]
fn declarations_and_constants_are_the_headers() {
    let expected = translated_header();
    if env::var_os("MIXWELL_UPDATE_BINDINGS").is_some() {
        fs::write(GENERATED, &expected).unwrap();
    }
    assert!(
        squeezed(&fs::read_to_string(GENERATED).unwrap()) == squeezed(&expected),
        "The header has changed. Run `MIXWELL_UPDATE_BINDINGS=1 cargo test -p mixwell-sys; cargo fmt`."
    );
}

#[test]
fn the_translation_follows_c() {
    let (name, signature) = function(
        "const char *f(const double *const *a, double *const *b, mw_error **c, uint8_t d, int64_t e)",
    );
    let parameters =
        "a: *const *const f64, b: *const *mut f64, c: *mut *mut mw_error, d: u8, e: i64";
    assert_eq!((name, signature), ("f", format!("({parameters}) -> *const c_char")));
    assert_eq!(function("void g(void)"), ("g", "()".into()));
}

#[test]
fn the_safe_crate_uses_every_function_and_constant() {
    let files = fs::read_dir("../mixwell/src").unwrap();
    let source: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let used: HashSet<_> = code.flat_map(|line| line.split(|letter| !is_word(letter))).collect();
    let translated = translated_header();
    let items = translated
        .lines()
        .filter_map(|line| line.strip_prefix("pub fn ").or(line.strip_prefix("pub const ")));
    let names = items.filter_map(|item| item.split(['(', ':']).next());
    let unused: HashSet<_> = names.filter(|name| !used.contains(name)).collect();
    assert_eq!(unused, NOT_NEEDED.map(|(name, _)| name).into());
}

#[test]
fn the_crates_have_the_librarys_version() {
    let project = concat!("project(mixwell VERSION ", env!("CARGO_PKG_VERSION"), " ");
    assert!(include_str!("../vendor/CMakeLists.txt").contains(project));
}

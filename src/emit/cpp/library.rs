//! The C++ library: how code names its parts, and the names that a program must avoid.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::emit::doc::{Doc, docs};
use crate::emit::names::{NameKind, Naming};

/// A name in `std`, from this header.
pub fn library(header: &'static str, name: &str) -> Doc {
    docs!["std::", name].importing(header)
}

pub fn std_string() -> Doc {
    library("string", "string")
}

/// C++98 has the functions of C99 only outside `std`.
pub fn math_function(name: &str) -> Doc {
    const C89: &str = "acos asin atan atan2 ceil cos cosh exp fabs floor fmod log log10 pow \
                       sin sinh sqrt tan tanh";
    match C89.split(' ').any(|known| known == name) {
        true => library("cmath", name),
        false => docs!["::", name].importing("cmath"),
    }
}

pub fn include_lines(mut headers: BTreeSet<&str>) -> Vec<String> {
    // Input, output and the main template all use it.
    headers.insert("cstdio");
    let line = |header| format!("#include <{header}>");
    headers.into_iter().map(line).collect()
}

pub const NAMING: Naming = Naming { spell, is_reserved };

fn spell(name: &str, _: NameKind) -> String {
    if name == "case" { "case_number" } else { name }.to_owned()
}

fn is_reserved(name: &str, kind: NameKind) -> bool {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        [KEYWORDS, OWN_NAMES, MACROS, NUMBERED_MACROS]
            .iter()
            .flat_map(|list| list.split_whitespace())
            .collect()
    });
    let has_macro_prefix = |prefix: &str| {
        name.strip_prefix(prefix).is_some_and(|rest| {
            rest.strip_prefix('_')
                .is_some_and(|rest| !rest.is_empty() && !rest.ends_with(char::is_numeric))
        })
    };
    let takes_objects = matches!(kind, NameKind::Function { takes_objects } if takes_objects);
    WORDS.contains(name)
        || MACRO_PREFIXES.split_whitespace().any(has_macro_prefix)
        || (takes_objects && ALGORITHMS.split_whitespace().any(|known| known == name))
}

const KEYWORDS: &str = "
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue contract_assert decltype default delete do double dynamic_cast else enum
    explicit export extern false float for friend goto if inline int long mutable namespace new
    noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct
    switch template this thread_local throw true try typedef typeid typename typeof union unsigned
    using virtual void volatile wchar_t while xor xor_eq";

/// What the main template and the helpers declare, beside the helpers' own names.
const OWN_NAMES: &str =
    "cases in ll main marked_place out run solution std IN_LINE LIKELY OUT_OF_LINE";

/// Of glibc, MinGW and Microsoft's library. The last few are types with a constant's spelling.
const MACROS: &str = "
    alloca assert assert_perror be16toh be32toh be64toh cdecl environ errno far st_atime st_ctime st_mtime ACCESSPERMS ALLPERMS NGREG NSIG SIGSTKSZ
    htobe16 htobe32
    htobe64 htole16 htole32 htole64 i386 issubnormal le16toh le32toh le64toh linux major makedev
    math_errhandling minor near offsetof stderr stdin stdout unix va_arg va_copy va_end va_start
    BUFSIZ DOMAIN EOF HUGE INFINITY MAXFLOAT NAN NDEBUG NFDBITS NULL OVERFLOW PLOSS SING SNAN SNANF
    SNANF128 SNANF32 SNANF32X SNANF64 SNANF64X SNANL TLOSS UNDERFLOW WCONTINUED WEOF WEXITED
    WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED WIN32 WIN64 WINNT WNOHANG WNOWAIT
    WSTOPPED WSTOPSIG WTERMSIG WUNTRACED BIG_ENDIAN BYTE_ORDER LITTLE_ENDIAN PDP_ENDIAN
    CHAR_BIT CHAR_MAX CHAR_MIN LINE_MAX MAX_CANON MAX_INPUT NAME_MAX PATH_MAX SIZE_MAX SIZE_WIDTH
    L_ctermid L_cuserid L_tmpnam P_tmpdir TIME_UTC TMP_MAX ONLINE_JUDGE
    MOD_CLKA MOD_CLKB MOD_ESTERROR MOD_FREQUENCY MOD_MAXERROR MOD_MICRO MOD_NANO MOD_OFFSET
    MOD_STATUS MOD_TAI MOD_TIMECONST
    E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD
    EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED
    ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT EEXIST EFAULT EFBIG
    EHOSTDOWN EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR
    EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC ELIBBAD
    ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG
    ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA ENODEV ENOENT
    ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG ENOPROTOOPT ENOSPC ENOSR
    ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM ENOTRECOVERABLE ENOTSOCK ENOTSUP
    ENOTTY ENOTUNIQ ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPFNOSUPPORT EPIPE EPROTO
    EPROTONOSUPPORT EPROTOTYPE ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL EROFS ESHUTDOWN
    ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME ETIMEDOUT ETOOMANYREFS ETXTBSY
    EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV EXFULL FILE";

/// The macros that the prefixes below leave out, since they end in a digit as numbered names do.
const NUMBERED_MACROS: &str = "M_LN10 M_LN2 M_PI_2 M_PI_4 M_SQRT1_2 M_SQRT2 FP_ILOGB0";

/// Each starts a family of macros, with an underscore after it.
const MACRO_PREFIXES: &str = "
    ADJ ATOMIC CLOCK CLOCKS REG S SA SI SS CPU DBL EXIT FD FILENAME FLT FOPEN FP HUGE INT INT16 INT32 INT64 INT8
    INTMAX INTPTR LC LLONG LONG M MATH MB PTHREAD PTRDIFF RAND RENAME SCHED SEEK SHRT SIG STA TIMER
    UINT UINT16 UINT32 UINT64 UINT8 UINTMAX UINTPTR ULLONG ULONG WCHAR WINT";

/// A call with a vector or a string among its arguments finds these in `std` unasked, and may
/// prefer them.
const ALGORITHMS: &str = "
    accumulate addressof advance all_of any_of apply as_const begin binary_search cbegin cend clamp
    copy copy_backward copy_if copy_n count count_if cref data destroy destroy_at distance empty end
    equal equal_range erase erase_if exchange fill fill_n find find_end find_first_of find_if
    for_each forward gcd generate generate_n get getline includes inner_product inplace_merge invoke
    iota is_heap is_permutation is_sorted iter_swap lcm lerp lower_bound make_heap make_pair
    make_tuple max max_element merge midpoint min min_element minmax mismatch move next
    next_permutation none_of nth_element partial_sort partial_sum partition pop_heap prev
    prev_permutation push_heap rbegin reduce ref remove remove_if rend replace replace_if reverse
    rotate sample search search_n set_difference set_intersection set_union shift_left shift_right
    shuffle size sort sort_heap ssize stable_sort stod stof stoi stol stoll swap swap_ranges tie
    to_string transform unique upper_bound visit bind";

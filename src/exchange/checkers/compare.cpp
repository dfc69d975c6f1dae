#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// What counts of the white space between tokens.
enum Spacing {
    FREE,         // nothing
    LINE_BREAKS,  // the line breaks
    INSIDE_LINES, // all but blanks at the ends of lines and of the file
    WHOLE_LINES,  // all but what follows the last line
    EXACT         // all of it
};

// SETTINGS

static const char *const BLANKS = " \t\r\v\f";
static const char *const SPACE = " \t\r\v\f\n";

static void finish(int testlib_code, int kattis_code, const std::string &message, char **argv) {
    std::cerr << message << "\n";
    if (KATTIS_PROTOCOL) {
        std::ofstream feedback((std::string(argv[3]) + "/judgemessage.txt").c_str());
        feedback << message << "\n";
    }
    std::exit(KATTIS_PROTOCOL ? kattis_code : testlib_code);
}

// The whole stream, with LF for CRLF.
static std::string read_all(std::istream &stream) {
    std::ostringstream raw;
    raw << stream.rdbuf();
    const std::string bytes = raw.str();
    std::string text;
    for (size_t i = 0; i < bytes.size(); i++) {
        while (bytes[i] == '\n' && !text.empty() && text[text.size() - 1] == '\r') {
            text.erase(text.size() - 1);
        }
        text += bytes[i];
    }
    return text;
}

// The part of a run of white space that counts.
static std::string counted(const std::string &gap, bool is_last) {
    const std::string line_ends(std::count(gap.begin(), gap.end(), '\n'), '\n');
    switch (SPACING) {
    case LINE_BREAKS:
        return is_last ? "" : line_ends;
    case INSIDE_LINES:
        return is_last ? "" : line_ends + gap.substr(gap.find_last_not_of(BLANKS) + 1);
    case WHOLE_LINES:
        return is_last ? gap.substr(0, gap.find('\n')) : gap;
    case EXACT:
        return gap;
    default:
        return "";
    }
}

// Gives the next token, which is empty at the end, and what counts of the white space before it.
static std::string next_token(const std::string &text, size_t &at, std::string &gap) {
    const size_t start = std::min(text.find_first_not_of(SPACE, at), text.size());
    gap = counted(text.substr(at, start - at), start == text.size());
    at = std::min(text.find_first_of(SPACE, start), text.size());
    std::string token = text.substr(start, at - start);
    for (size_t i = 0; IGNORE_CASE && i < token.size(); i++) {
        if (token[i] >= 'A' && token[i] <= 'Z') token[i] += 'a' - 'A';
    }
    return token;
}

static std::string sorted(const std::string &text) {
    std::vector<std::string> tokens;
    std::string gap, joined;
    for (size_t at = 0; at < text.size();) tokens.push_back(next_token(text, at, gap));
    std::sort(tokens.begin(), tokens.end());
    for (size_t i = 0; i < tokens.size(); i++) joined += tokens[i] + "\n";
    return joined;
}

static bool is_integer(const std::string &token) {
    return token.find_first_of(".eE") == std::string::npos;
}

// Decimal numbers only: no nan, inf or hexadecimal.
static bool read_number(const std::string &token, long double &value) {
    if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
    char *end;
    value = strtold(token.c_str(), &end);
    return *end == '\0' && std::fabs(value) <= DBL_MAX;
}

// An error of just the tolerance passes, although binary fractions may put it a hair above.
static bool is_within(long double error, double tolerance, long double scale) {
    return tolerance >= 0 && error <= tolerance * scale * (1 + 1e-9);
}

static bool matches(const std::string &given, const std::string &expected) {
    if (given == expected) return true;
    long double value, wanted;
    if (!read_number(given, value) || !read_number(expected, wanted)) return false;
    if (EXACT_INTEGERS && is_integer(expected) && is_integer(given)) {
        return value == wanted && std::fabs(wanted) < 1 / LDBL_EPSILON;
    }
    const long double error = std::fabs(value - wanted);
    return is_within(error, ABSOLUTE_TOLERANCE, 1) ||
           is_within(error, RELATIVE_TOLERANCE, std::fabs(wanted));
}

int main(int argc, char **argv) {
    if (argc < 4) return 3;
    std::ifstream answer_file(argv[ANSWER_AT], std::ios::binary);
    std::ifstream output_file(KATTIS_PROTOCOL ? "/dev/null" : argv[OUTPUT_AT], std::ios::binary);
    if (!answer_file || !output_file) finish(3, 1, "FAIL cannot open the files", argv);
    std::string answer = read_all(answer_file);
    std::string output = KATTIS_PROTOCOL ? read_all(std::cin) : read_all(output_file);
    if (SKIPS_MARK && output.compare(0, 3, "\xEF\xBB\xBF") == 0) output.erase(0, 3);
    if (ANY_ORDER) {
        answer = sorted(answer);
        output = sorted(output);
    }
    std::string output_gap, answer_gap;
    for (size_t output_at = 0, answer_at = 0, number = 1;; number++) {
        const std::string given = next_token(output, output_at, output_gap);
        const std::string expected = next_token(answer, answer_at, answer_gap);
        const bool is_right = matches(given, expected);
        if (!is_right || output_gap != answer_gap) {
            std::ostringstream message;
            message << "wrong answer " << (is_right ? "in the white space before" : "at")
                    << " token " << number;
            finish(1, 43, message.str(), argv);
        }
        if (expected.empty()) finish(0, 42, "ok the output is right", argv);
    }
}

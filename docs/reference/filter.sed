# What Doxygen reads in place of a header. Every line keeps its number.

# The details are no part of the reference, and some of their templates confuse Doxygen.
/^namespace \(precept::\)\{0,1\}detail.* {$/,/^}  \/\/ namespace \(precept::\)\{0,1\}detail/ s/.*//

# Doxygen 1.9.4 takes `std::hash` for a class that is missing, and cannot read a constraint that follows `&&`.
/^struct std::hash</,/^};/ s/.*//
/) &&$/ {
    n
    s/^ *requires[^;]*//
}

# A plain comment after a declaration describes it.
/NOLINT/! s|\([;,]\)  *// |\1 ///< |

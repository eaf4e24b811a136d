# Completion for bash. The program says what may come next: see cli/frame/completion.hpp.

_precept() {
    # Bash splits `width=5` and `computer:100` into three words each, so they are joined again.
    local words=() word previous=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [=:] || $previous == [=:]) ]]; then
            words[${#words[@]} - 1]+=$word
        else
            words+=("$word")
        fi
        previous=$word
    done

    local from_disk action=file
    COMPREPLY=()
    {
        read -r from_disk || return 0
        while read -r word _; do COMPREPLY+=("$word"); done
    } < <("${1/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null)

    [[ $from_disk == nothing ]] && return
    [[ $from_disk == folders ]] && action=directory
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -A "$action" -- "$2")
}

complete -F _precept precept

# Completion for Bash, and for Zsh after bashcompinit. Names come from the program itself.

_cryptovp_names() {
    "${COMP_WORDS[0]}" list "$1" 2>/dev/null | awk "$2"
}

# shellcheck disable=SC2016  # The dollar signs are awk's.
_cryptovp_choices() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} word=$1 previous=$2
    local with_rtl='/(tlm, |  )rtl / { print $1 }'
    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -nE 's/^  ([-a-z]+) .*/\1/p'
        return
    fi
    if [[ $word == -* ]]; then
        "$program" "$command" --help 2>/dev/null | sed -nE 's/^  (--[-a-z]+).*/\1/p'
        return
    fi
    case $previous in
        --set | --vary) _cryptovp_names settings '{ print $1 "=" }' ;;
        --rtl) echo all && _cryptovp_names blocks "$with_rtl" ;;
        list) echo workloads blocks settings ;;
        run | verify | sweep) _cryptovp_names workloads '{ print $1 }' ;;
        calibrate | synth) _cryptovp_names blocks "$with_rtl" ;;
    esac
}

_cryptovp() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    mapfile -t COMPREPLY < <(compgen -W "$(_cryptovp_choices "$word" "$previous")" -- "$word")
    if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
}

complete -o default -F _cryptovp cryptovp

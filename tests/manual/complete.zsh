# complete.zsh FOLDER LINE: prints what zsh offers at the end of the line, with the completion
# functions in that folder. Completion needs a terminal, so it runs in a second zsh.
zmodload zsh/zpty
cat >setup.zsh <<END
fpath=(${(q)1} \$fpath)
autoload -U compinit
compinit -u -d ./zcompdump
END
cat >>setup.zsh <<'END'
compadd() {
    if [[ ${@[1,(i)(-|--)]} != *-[OAD]\ * ]]; then
        local -a matches
        builtin compadd -O matches "$@"
        print -rl -- $matches >>offered
    fi
    builtin compadd "$@"
}
finish() { kill -KILL $$ }
zle -N finish
bindkey '^F' finish
unsetopt auto_list
zle-line-init() { print 'set'' up' }
zle -N zle-line-init
END
: >offered
zpty shell zsh -f -i
zpty -w shell 'source setup.zsh'
zpty -r shell reply '*set up*'
zpty -w -n shell $2$'\t\C-f'
while zpty -r shell reply; do :; done
cat offered

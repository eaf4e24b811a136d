# Completion for fish. The program says what may come next: see cli/frame/completion.hpp.

function __precept_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~/' $HOME/ -- $words[1])
    $program --complete $words[2..] "$typed" 2>/dev/null
end

complete --command precept --no-files --arguments '(__precept_complete)[2..]'
complete --command precept --force-files --condition 'contains -- (__precept_complete)[1] files folders'

# Turns timed rows into Markdown tables. Each side of a row keeps its least time of all rounds.
# Fields: area, row number, job, input, our seconds, the peer or floor, its seconds.
BEGIN { FS = "\t"; count = 0; area[0] = "" }

function duration(seconds) {
    if (seconds >= 0.9995) return sprintf("%.3g s", seconds)
    if (seconds >= 0.9995e-3) return sprintf("%.3g ms", seconds * 1e3)
    return sprintf("%.3g µs", seconds * 1e6)
}

function ratio(own, other) {
    if (own <= other) return sprintf("%.1f× as fast", other / own)
    return sprintf("%.1f× as long", own / other)
}

!(($1, $2) in row_of) {
    row_of[$1, $2] = ++count
    area[count] = $1
    label[count] = $3 " | " $4
    ours[count] = $5
    beside[count] = $6
    theirs[count] = $7
}

{
    row = row_of[$1, $2]
    if ($5 < ours[row]) ours[row] = $5
    if ($7 < theirs[row]) theirs[row] = $7
}

END {
    for (row = 1; row <= count; row++) {
        if (area[row] != area[row - 1]) {
            printf "\n### %s\n\n", area[row]
            print "| Job | Input | celkit | Beside | Its time | celkit is |"
            print "|---|---|--:|---|--:|--:|"
        }
        printf "| %s | %s | %s | %s | %s |\n", label[row], duration(ours[row]), beside[row],
            duration(theirs[row]), ratio(ours[row], theirs[row])
    }
}

#version 460
#extension GL_EXT_control_flow_attributes : require
// Every way to leave a construct.
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { int count; int values[]; };

int find(int wanted, out bool exact) {
    exact = false;
    [[dont_unroll]] for (int i = 0; i < values.length(); i++) {
        if (values[i] < 0) continue;
        [[unroll]] for (int j = 0; j < 3; j++) {
            if (values[i] + j == wanted) {
                exact = j == 0;
                return i;
            }
            if (j > count && values[j]++ > 2) break;
        }
    }
    return -1;
}

int sign3(int x) {
    [[flatten]] if (x < 0) return -1; else if (x > 0) return 1; else return 0;
}

void main() {
    int a = count, b = 1;
    bool exact;
    [[dependency_length(4)]] do {
        int t = a; a = b; b = t;
        switch (find(a, exact)) {
        case -1: continue;
        case 0: case 1: a += 2;
        default: b *= 3;
        case 7: if (exact) break; b--; break;
        case 9: return;
        }
        while (true) { if (++b > 100 || sign3(values[b]) == 0) break; }
    } while (a < 50 && values[a] != 0);
    switch (a) { default: break; }
    for (;;) { count = a > b ? values[a] : values[b]; return; }
}

// Builds a canonical Huffman code (Huffman 1952; RFC 1951, 3.2.2) in one work group.

const int SYMBOL_COUNT = 286;
const uint MAX_CODE_LENGTH = 15u;

shared uint symbol_counts[SYMBOL_COUNT];
// The code, bit-reversed for a least-significant-first stream, with its length in the upper 16
// bits.
shared uint symbol_codes[SYMBOL_COUNT];

// Leaves in ascending order of weight, then internal nodes in order of creation.
shared uint node_weights[2 * SYMBOL_COUNT];
shared int node_parents[2 * SYMBOL_COUNT];
shared uint code_lengths[SYMBOL_COUNT];
shared uint longest_code;

// Van Leeuwen 1976: leaves and internal nodes are two sorted queues.
void merge_nodes(int leaf_count) {
    int leaf = 0;
    int inner = leaf_count;
    for (int node = leaf_count; node < 2 * leaf_count - 1; ++node) {
        uint weight = 0u;
        for (int child = 0; child < 2; ++child) {
            uint leaf_weight = leaf < leaf_count ? node_weights[leaf] : ~0u;
            uint inner_weight = inner < node ? node_weights[inner] : ~0u;
            node_parents[leaf_weight <= inner_weight ? leaf++ : inner++] = node;
            weight += min(leaf_weight, inner_weight);
        }
        node_weights[node] = weight;
    }
}

// Turns symbol_counts, of which at least two are not 0, into symbol_codes. Every invocation calls
// it.
void build_huffman_code() {
    int symbol = int(gl_LocalInvocationID.x);
    uint count = symbol < SYMBOL_COUNT ? symbol_counts[symbol] : 0u;
    int rank = 0;
    int leaf_count = 0;
    uint total = 0u;
    for (int other = 0; other < SYMBOL_COUNT; ++other) {
        uint other_count = symbol_counts[other];
        total += other_count;
        leaf_count += int(other_count > 0u);
        rank += int(other_count > 0u && other_count < count + uint(other < symbol));
    }

    // Raising the weights of the rarest symbols flattens the tree until it fits the length limit.
    uint code_length;
    bool is_too_deep = true;
    for (uint least_weight = (total >> 13) + 1u; is_too_deep; least_weight *= 2u) {
        if (count > 0u) node_weights[rank] = max(count, least_weight);
        barrier();
        if (symbol == 0) {
            longest_code = 0u;
            merge_nodes(leaf_count);
        }
        barrier();
        code_length = 0u;
        for (int node = rank; count > 0u && node < 2 * leaf_count - 2; node = node_parents[node])
            ++code_length;
        atomicMax(longest_code, code_length);
        if (symbol < SYMBOL_COUNT) code_lengths[symbol] = code_length;
        barrier();
        is_too_deep = longest_code > MAX_CODE_LENGTH;
    }

    if (symbol < SYMBOL_COUNT) {
        // The Kraft sum of all preceding codes, in units of 2^-32, is this code.
        uint code = 0u;
        for (int other = 0; other < SYMBOL_COUNT; ++other) {
            uint other_length = code_lengths[other];
            if (other_length > 0u && other_length < code_length + uint(other < symbol))
                code += 1u << (32u - other_length);
        }
        symbol_codes[symbol] = bitfieldReverse(code) | (code_length << 16);
    }
    barrier();
}

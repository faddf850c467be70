"""From the folded kernel to operations on single bytes, for any processor with an accumulator.

| Pass | Does |
|---|---|
| `lower` | syntax trees to `words`: whole numbers, branches and labels, with a `writer` |
| `narrow` | finds the range of every value, and drops what the ranges decide |
| `split` | words to `operations` on as many bytes as each range needs |
| `tidy` | drops copies, sums with zero, idle jumps and bytes that nothing reads |
| `allocate` | shares out registers and working memory |

The kernel has no recursion, so every local has a fixed place and nothing is kept on the stack.
"""

# %% wrong="my_distortion" says="convert before it"
def my_distortion(original, copy):
    return ((original - copy).astype(float) ** 2).sum(axis=1).mean()


# %% wrong="my_distortion" says="average only over the vectors"
def my_distortion(original, copy):
    return ((original.astype(int) - copy) ** 2).mean()


# %% right="my_distortion"
from math import dist


def my_distortion(original, copy):
    return sum(dist(a, b) ** 2 for a, b in zip(original.tolist(), copy.tolist())) / len(copy)


# %% wrong="file_size" says="stands for a whole block"
bits_per_pixel = your_k.bit_length() - 1
code_bytes = codebook_bytes = ...

# %% wrong="file_size" says="a red, a green and a blue"
bits_per_pixel = code_bytes = ...
codebook_bytes = your_k * your_side * your_side

# %% right="file_size"
code_bits = your_k.bit_length() - 1
bits_per_pixel = round(code_bits / (your_side * your_side), 3)
code_bytes = (your_width // your_side) * (your_height // your_side) * code_bits // 8
codebook_bytes = str(3 * your_side * your_side * your_k)


# %% wrong="my_online_step" says="Only the winner moves"
def my_online_step(codebook, x, rate):
    return codebook + rate * (x - codebook)


# %% wrong="my_online_step" says="check your brackets"
def my_online_step(codebook, x, rate):
    j = ((codebook - x) ** 2).sum(axis=1).argmin()
    codebook[j] += rate * x - codebook[j]
    return codebook


# %% right="my_online_step"
from math import dist


def my_online_step(codebook, x, rate):
    j = min(range(len(codebook)), key=lambda j: dist(codebook[j], x))
    codebook[j] = (1 - rate) * codebook[j] + rate * x
    return codebook.tolist()


# %% wrong="handwriting" says="64 pixels"
seen_distortion, unseen_distortion = 6.8, 9.1

# %% wrong="handwriting" says="never negative"
seen_distortion, unseen_distortion = 438.2, -581.8

# %% right="handwriting"
written = load_table("digits").iloc[:, :64]
learnt = VectorQuantizer(n_codewords=32).fit(written.head(1000))
seen_distortion, unseen_distortion = round(learnt.distortion_, 1), round(-learnt.score(written.tail(797)), 1)

# %% wrong="three_claims" says="logarithm"
claim_a, claim_b, claim_c = "a", "a", "d"

# %% wrong="three_claims" says="no trace of the start"
claim_a, claim_b, claim_c = "c", "a", "c"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", "(a)", " d"


# %% wrong="staged_codes" says="quantised x itself"
def staged_codes(x, codebooks):
    return [((codebook - x) ** 2).sum(axis=1).argmin() for codebook in codebooks]


# %% wrong="staged_codes" says="after both the others"
def staged_codes(x, codebooks):
    left, chosen = x, []
    for codebook in codebooks:
        chosen.append(((codebook - left) ** 2).sum(axis=1).argmin())
        left = x - codebook[chosen[-1]]
    return chosen


# %% right="staged_codes"
import numpy as np


def staged_codes(x, codebooks):
    total, chosen = np.zeros(len(x)), []
    for codebook in codebooks:
        chosen.append(np.linalg.norm(total + codebook - x, axis=1).argmin())
        total += codebook[chosen[-1]]
    return np.array(chosen)

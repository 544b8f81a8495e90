// Cuts foam from a pattern of ranks, densest threads first. Over even ranks the mean is `amount`.
// The result rises from 0 to 1 over 1 / `sharpness` of them; that is at least 1.
#define DEFINE_CUT(T)                                                                          \
    T cut_pattern(T amount, T rank, float sharpness) {                                         \
        float toe = 0.5 / sharpness;                                                           \
        T extent = 2.0 * sqrt(toe * clamp(amount, 0.0, toe)) + clamp(amount, toe, 1.0 - toe) + \
                   toe - 2.0 * sqrt(toe * clamp(1.0 - amount, 0.0, toe));                      \
        return clamp(sharpness * (extent - rank), 0.0, 1.0);                                   \
    }

DEFINE_CUT(float)
DEFINE_CUT(vec4)

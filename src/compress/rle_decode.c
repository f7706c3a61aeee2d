#include "compress/decode.h"

enum {
    STRIDE = 32
};

cel_status cel_rle_decode(cel_decoding *job, cel_error *error) {
    const uint8_t *in = job->in, *in_end = job->in_end;
    uint8_t *out = job->out, *out_end = out + job->out_size;
    /* Away from the ends, moves of a fixed size are faster than exact ones. */
    while (in_end - in > STRIDE && out_end - out > STRIDE) {
        ptrdiff_t reach = (*in & 0x7F) + CEL_RLE_SHORTEST + STRIDE;
        if (reach > out_end - out || (*in < 0x80 && reach > in_end - in))
            break;
        size_t control = *in++, done = 0;
        if (control & 0x80) {
            size_t length = control - 0x80 + CEL_RLE_SHORTEST;
            for (uint8_t byte = *in++; done < length; done += STRIDE)
                memset(out + done, byte, STRIDE);
            out += length;
        } else {
            for (; done <= control; done += STRIDE)
                memcpy(out + done, in + done, STRIDE);
            in += control + 1;
            out += control + 1;
        }
    }
    while (out < out_end) {
        if (in == in_end)
            return cel_decoding_cut_short(job, out, error);
        size_t control = *in++, room = (size_t)(out_end - out);
        bool run = control & 0x80;
        size_t length = CEL_MIN((control & 0x7F) + (run ? CEL_RLE_SHORTEST : 1), room);
        size_t stored = run ? 1 : length;
        if (stored > (size_t)(in_end - in))
            return cel_decoding_cut_short(job, out, error);
        if (run)
            memset(out, *in, length);
        else
            memcpy(out, in, length);
        in += stored;
        out += length;
    }
    job->in = in;
    return CEL_OK;
}

// Repairs std::filesystem::path in MinGW's GCC before 12.3, which is what Debian 12 has.
//
// Such a path gives UTF-8, but takes its text through `std::codecvt<wchar_t, char>`, which makes a character of each
// byte. The linker sends that conversion here instead, so that a path takes UTF-8 too, as it does in later versions.
#include <codecvt>

// This has the parameters of `do_in`, and the name that the linker's `--wrap` asks for.
extern "C" std::codecvt_base::result RUSE_WRAPPED_CONVERSION(const void* /*facet*/, std::mbstate_t& state,
                                                             const char* from, const char* from_end,
                                                             const char*& from_next, wchar_t* to, wchar_t* to_end,
                                                             wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

// The system's linker: $RUSE_LINKER, or else the first of cc, ld and the like that is installed.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace ruse::native {

bool has_system_linker();

// One run of the linker, in a private folder that goes when this does. It throws a Failure.
class SystemLink {
 public:
  enum class Product : uint8_t { shared_library, object };

  SystemLink(std::span<const std::string> objects, Product product);

  [[nodiscard]] std::string output() const { return (folder_.path / "output").string(); }

 private:
  struct Folder {
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::filesystem::path path;
  };

  Folder folder_;
};

// The bytes of one object file that has all that these do.
std::string join_objects(std::span<const std::string> objects);

}  // namespace ruse::native

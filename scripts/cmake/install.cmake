# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
set(share "${CMAKE_INSTALL_DATADIR}/ocean-bake")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

add_custom_command(OUTPUT ocean-bake.1.gz ocean-bake.bash
  COMMAND ocean-bake manual man > ocean-bake.1
  COMMAND gzip -9nf ocean-bake.1
  COMMAND ocean-bake manual bash > ocean-bake.bash
  DEPENDS ocean-bake VERBATIM)

file(GLOB addon CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/scripts/blender"
  scripts/blender/ocean_bake/*.py scripts/blender/ocean_bake/model/*.py  scripts/blender/ocean_bake/*.toml)
list(TRANSFORM addon PREPEND scripts/blender/ OUTPUT_VARIABLE addon_sources)
add_custom_command(OUTPUT ocean_bake_blender.zip
  COMMAND "${CMAKE_COMMAND}" -E chdir "${PROJECT_SOURCE_DIR}/scripts/blender"
          "${CMAKE_COMMAND}" -E tar cf "${PROJECT_BINARY_DIR}/ocean_bake_blender.zip" --format=zip ${addon}
  DEPENDS ${addon_sources} VERBATIM)
add_custom_target(extras ALL DEPENDS ocean-bake.1.gz ocean-bake.bash ocean_bake_blender.zip)

# RPATH, unlike RUNPATH, also serves the bundled libraries' own needs.
set_target_properties(ocean-bake PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/ocean-bake;$ORIGIN/../libexec/ocean-bake")
target_link_options(ocean-bake PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)

install(TARGETS ocean-bake RUNTIME_DEPENDENCY_SET needed)
if(TARGET ocean-bake-vdb)
  install(TARGETS ocean-bake-vdb DESTINATION libexec/ocean-bake)
endif()
install(DIRECTORY presets scripts/blender scripts/houdini scripts/three DESTINATION "${share}"
  PATTERN __pycache__ EXCLUDE PATTERN node_modules EXCLUDE PATTERN ocean_model EXCLUDE)
# A link in the source tree, and a copy here, so that the folder can be taken anywhere.
install(DIRECTORY scripts/blender/ocean_bake/model/ DESTINATION "${share}/houdini/ocean_model" PATTERN __pycache__ EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/ocean_bake_blender.zip" DESTINATION "${share}")
install(FILES "${PROJECT_BINARY_DIR}/ocean-bake.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_BINARY_DIR}/ocean-bake.bash" RENAME ocean-bake
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# For the tarball alone. The GL driver loads the system's C, C++ and zlib runtimes, and older copies
# of those would break it.
install(RUNTIME_DEPENDENCY_SET needed
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so"
  LIBRARY DESTINATION lib/ocean-bake COMPONENT libraries EXCLUDE_FROM_ALL)
foreach(package libfmt-dev libimath-dev libisal-dev libopenexr-dev libstb-dev libtomlplusplus-dev)
  install(FILES "/usr/share/doc/${package}/copyright" RENAME "${package}.txt" OPTIONAL
    DESTINATION lib/ocean-bake/licences COMPONENT libraries EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/per_package.cmake")
set(CPACK_PACKAGE_CONTACT "ocean-bake maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Makes displacement, normal and foam maps of a physically based sea, without a display.")
set(CPACK_PACKAGE_FILE_NAME "ocean-bake-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)

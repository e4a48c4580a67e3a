# What `cmake --install` and CPack's .deb hold. docs/install.md lists it.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)
set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${PROJECT_BINARY_DIR}/manual)

# Libraries from outside the system's folders are still found once it is installed.
set_target_properties(grader PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS grader)
install(TARGETS grader-sandbox DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/grader)
install(FILES ${manual}/grader.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/grader.bash DESTINATION ${data}/bash-completion/completions RENAME grader)
install(FILES ${manual}/grader.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES cmake/packaging/grader-sandbox.apparmor DESTINATION ${data}/grader)
install(DIRECTORY cmake/packaging/systemd/ DESTINATION lib/systemd)
install(FILES cmake/packaging/grader.sysusers DESTINATION lib/sysusers.d RENAME grader.conf)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])\nset(data [[${data}]])\nset(manual [[${manual}]])")
install(SCRIPT cmake/packaging/InstallScript.cmake)

# These are built into the program, and their licences ask that their notices go with it.
foreach(package IN ITEMS libcli11-dev libjs-codemirror libjs-katex fonts-katex libkainjow-mustache-dev libseccomp-dev
                         libc6-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(REAL_PATH /usr/share/doc/${package}/copyright notice)
        install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package})
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "grader's developers <root@localhost>")
set(CPACK_PACKAGE_DESCRIPTION "An online-judge style grader that needs no root, no server and no internet.
It reads ICPC, DOMjudge and Polygon packages, and runs programs in a sandbox.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The templates of "grader new" are written in C++ and Python.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless, make, pandoc, python3-pytest")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "catch2, junit4, junit5, libassertj-core-java, libgtest-dev, nats-server, pypy3, valgrind")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/packaging/postinst ${PROJECT_SOURCE_DIR}/cmake/packaging/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)

# Joins web/ into one page, generated/gallery_page.html, for the library to embed.
# A page opened from file:// cannot import modules, so they are joined, dependencies first.
block()
  set(script "")
  foreach(name project elements grid facts detail main)
    file(READ web/${name}.js module)
    string(REGEX REPLACE "\nimport [^\n]*" "" module "${module}")
    string(APPEND script "${module}")
  endforeach()
  file(READ web/style.css style)
  file(READ web/index.html page)
  string(REPLACE "@style@" "${style}" page "${page}")
  string(REPLACE "@script@" "${script}" page "${page}")
  string(STRIP "${page}" page) # the next command ends the last line
  file(CONFIGURE OUTPUT generated/gallery_page.html CONTENT "@page@" @ONLY NEWLINE_STYLE UNIX)
  file(GLOB inputs web/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
endblock()

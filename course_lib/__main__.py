from course_lib.commands.main import main

main()

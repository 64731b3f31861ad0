from course_lib.commands.main import main

if __name__ == "__main__":
    main()
